//! The flags that choose colours and characters.

use clap::Args;
use maze_render::text::Charset;
use maze_render::{Palette, Theme};

use super::values::OneOf;
use crate::terminal;

/// Which characters to draw with.
#[derive(Args, Clone, Copy, Debug)]
pub struct CharsetFlag {
    /// Draw with ASCII only, if blocks and arrows show too wide
    #[arg(long)]
    ascii: bool,
}

impl CharsetFlag {
    pub fn get(self) -> Charset {
        if self.ascii { Charset::Ascii } else { Charset::Unicode }
    }
}

/// How things look.
#[derive(Args, Clone, Copy, Debug)]
pub struct StyleFlags {
    /// The background to choose colours for
    #[arg(long, value_name = "T", value_parser = OneOf(&Theme::ALL, Theme::name))]
    pub theme: Option<Theme>,
    #[command(flatten)]
    pub charset: CharsetFlag,
}

impl StyleFlags {
    pub fn palette(&self) -> Palette {
        Palette {
            theme: self.theme.unwrap_or_else(terminal::theme),
            depth: terminal::depth(),
            charset: self.charset.get(),
        }
    }
}
