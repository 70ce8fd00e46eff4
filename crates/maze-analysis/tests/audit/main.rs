//! The audit passes every right search, and names the bug in each wrong one, in every world.

mod bugs;
mod cases;
mod examples;
mod homemade;
mod misjudged;
mod mutations;
mod program;
mod styles;
mod support;
mod vehicle;
