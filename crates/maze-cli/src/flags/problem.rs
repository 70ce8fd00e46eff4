//! The flags that say how to read a problem, and what its ends and rules are.

use clap::Args;
use maze_graph::files::Options;
use maze_grid::files::{Costs, Hints, Lines, Separator, Symbols};
use maze_grid::{Charge, Choices, Convention, Corners, Moves, Rules, StepCosts};
use maze_world::Given;

use super::values::OneOf;
use crate::shell::spell_flags;

/// How one may move.
#[derive(Args, Clone, Copy, Debug, Default)]
#[command(next_help_heading = "Problem")]
pub struct RuleFlags {
    /// 4, 8, or a list such as s,e,se in the order to try
    #[arg(long, value_name = "M")]
    pub moves: Option<Moves>,
    /// How a diagonal may pass walls
    #[arg(long, value_name = "C", value_parser = OneOf(&Corners::ALL, Corners::name))]
    pub corners: Option<Corners>,
    /// What a straight and a diagonal step cost [default: 1,√2]
    #[arg(long, value_name = "S,D")]
    pub step_costs: Option<StepCosts>,
    /// Which cell a step pays for
    #[arg(long, value_name = "C", value_parser = OneOf(&Charge::ALL, Charge::name))]
    pub charge: Option<Charge>,
}

impl RuleFlags {
    /// The flags that give `rules` on any maze.
    pub fn of(rules: Rules) -> RuleFlags {
        RuleFlags {
            moves: Some(rules.moves),
            corners: Some(rules.corners),
            step_costs: Some(rules.step_costs).filter(|&costs| costs != StepCosts::default()),
            charge: Some(rules.charge).filter(|&charge| charge != Charge::default()),
        }
    }

    pub fn choices(&self) -> Choices {
        Choices {
            moves: self.moves,
            corners: self.corners,
            step_costs: self.step_costs,
            charge: self.charge,
            ..Choices::default()
        }
    }
}

/// All that the user may say of a problem.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Problem")]
pub struct ProblemFlags {
    /// The start: a cell, where x runs right and y down from 0, or a graph's node
    #[arg(long, value_name = "X,Y|NODE", allow_hyphen_values = true)]
    pub start: Option<String>,
    /// The goal; of several, the nearest
    #[arg(long = "goal", value_name = "X,Y|NODE", allow_hyphen_values = true)]
    pub goals: Vec<String>,
    /// How cells are written
    #[arg(long, value_name = "C", value_parser = OneOf(&Convention::ALL, Convention::name))]
    pub cells: Option<Convention>,
    /// What symbols, tile numbers or colours cost, as in '~=3.5,r=0.5,T=wall'
    #[arg(long, value_name = "SPEC", allow_hyphen_values = true)]
    pub costs: Option<Costs>,
    /// What the maze's symbols mean, as in 'wall=*,start=P'
    #[arg(long, value_name = "SPEC")]
    pub symbols: Option<Symbols>,
    /// The lines of the file that hold the grid, as in 3-12
    #[arg(long, value_name = "A-B")]
    pub lines: Option<Lines>,
    /// What stands between cells: none, space, tab or a character
    #[arg(long, value_name = "S")]
    pub separator: Option<Separator>,
    /// An edge list's edges lead one way
    #[arg(long)]
    pub directed: bool,
    /// The attribute or column that holds an edge's cost
    #[arg(long, value_name = "NAME")]
    pub edge_cost: Option<String>,
    #[command(flatten)]
    pub rules: RuleFlags,
}

impl ProblemFlags {
    pub fn given(&self) -> Given {
        let hints = Hints {
            symbols: self.symbols.clone().unwrap_or_default(),
            costs: self.costs.clone().unwrap_or_default(),
            lines: self.lines,
            separator: self.separator,
            ..Hints::default()
        };
        let rules = Choices { cells: self.cells, ..self.rules.choices() };
        Given { file: None, start: self.start.clone(), goals: self.goals.clone(), rules, hints }
    }

    pub fn graph_options(&self) -> Options {
        Options { directed: self.directed, edge_cost: self.edge_cost.clone() }
    }

    /// The flags that say how to read a maze's file.
    pub fn maze_hints(&self) -> [(&'static str, Option<String>); 4] {
        [
            ("symbols", self.symbols.as_ref().map(Symbols::to_string)),
            ("costs", self.costs.as_ref().map(Costs::to_string)),
            ("lines", self.lines.as_ref().map(Lines::to_string)),
            ("separator", self.separator.as_ref().map(Separator::to_string)),
        ]
    }

    pub fn spelled(&self) -> String {
        let mut flags = vec![("start", self.start.clone())];
        flags.extend(self.goals.iter().map(|goal| ("goal", Some(goal.clone()))));
        flags.extend(Given::settings_of(&self.given().rules));
        flags.extend(self.maze_hints());
        flags.push(("edge-cost", self.edge_cost.clone()));
        spell_flags(flags) + if self.directed { " --directed" } else { "" }
    }
}
