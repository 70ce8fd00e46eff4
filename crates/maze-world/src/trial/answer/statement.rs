//! What a passage says, and how certain it is that this is meant as the answer.

use super::label::{self, Field, Subject};
use super::passage::{Form, Passage};
use super::path::Context;
use super::value::{self, Said};

/// A longer line is not read, which bounds the memory that its values take.
const LONGEST: usize = 16 << 20;

/// A statement counts only if there is none that is more certain.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Certainty {
    /// A drawing, which often only illustrates the answer.
    Drawn,
    /// Something that may be debugging, such as a label with a word that is not known.
    Doubtful,
    Sure,
}

pub(super) struct Statement<'a> {
    pub said: Said,
    pub subject: Subject,
    pub certainty: Certainty,
    /// Whether it says so little that any number is a likelier answer.
    pub yields_to_number: bool,
    pub passage: &'a Passage<'a>,
}

impl<'a> Statement<'a> {
    fn new(said: Said, subject: Subject, certainty: Certainty, passage: &'a Passage) -> Self {
        Statement { said, subject, certainty, yields_to_number: false, passage }
    }

    /// Those that a passage makes, in order.
    pub fn all_in(passage: &'a Passage, context: Context) -> Vec<Self> {
        match &passage.form {
            Form::Text if passage.text.len() > LONGEST => Vec::new(),
            Form::Text => Statement::in_text(passage, context),
            Form::Column { route, heading } => {
                let said = Said::Path(route.clone(), None);
                let is_lone = route.len() == 1;
                match heading {
                    Subject::Debugging => Vec::new(),
                    Subject::Path | Subject::Result => {
                        vec![Statement::new(said, *heading, Certainty::Sure, passage)]
                    }
                    _ if is_lone && !context.is_attempt(route, false) => Vec::new(),
                    _ => {
                        let plain =
                            Statement::new(said, Subject::Unnamed, Certainty::Doubtful, passage);
                        vec![Statement { yields_to_number: is_lone, ..plain }]
                    }
                }
            }
            Form::Drawing(drawing) => {
                let said = match drawing.route(context) {
                    Some(route) => Said::Path(route, None),
                    None if drawing.is_blank() => return Vec::new(),
                    None => Said::BrokenDrawing,
                };
                let drawn = Statement::new(said, Subject::Path, Certainty::Drawn, passage);
                vec![Statement { yields_to_number: drawing.is_blank(), ..drawn }]
            }
        }
    }

    fn in_text(passage: &'a Passage, context: Context) -> Vec<Self> {
        let text = &*passage.text;
        let members = label::object_body(text).map(|body| body.replace(['"', '\''], ""));
        let fields = match &members {
            Some(members) => label::members(members),
            None => label::fields(text),
        };
        let mut statements = Vec::new();
        for field @ Field { subject, is_sure, cost, .. } in &fields {
            let Some(said) = value::read(field, context) else { continue };
            let certainty = if *is_sure { Certainty::Sure } else { Certainty::Doubtful };
            if let (Some(cost), Said::Path(..)) = (cost, &said) {
                let cost = Said::Number(*cost);
                statements.push(Statement::new(cost, Subject::Cost, certainty, passage));
            }
            statements.push(Statement::new(said, *subject, certainty, passage));
        }
        if statements.is_empty() && members.is_none() && label::may_deny_path(text) {
            let denial = Statement::new(Said::NoPath, Subject::Path, Certainty::Doubtful, passage);
            statements.push(Statement { yields_to_number: true, ..denial });
        }
        statements
    }

    /// Whether a number beside a path is its cost. A length may count its nodes.
    pub fn may_be_cost(&self) -> bool {
        !matches!(self.subject, Subject::Length | Subject::Path)
    }

    /// Whether it is meant as the answer even though a number follows it.
    pub fn is_meant(&self, context: Context, is_alone: bool) -> bool {
        match &self.said {
            _ if self.yields_to_number => false,
            _ if self.subject != Subject::Unnamed => true,
            Said::Path(route, _) => context.is_attempt(route, is_alone),
            // A frontier may be empty, or hold cells with their costs.
            Said::NoPath | Said::Unreadable if self.passage.text.contains('[') => is_alone,
            _ => true,
        }
    }
}
