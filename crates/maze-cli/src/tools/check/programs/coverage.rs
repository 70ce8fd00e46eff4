//! What kinds of problem a program has passed, so that a pass can name the others.

use maze_analysis::Timeline;
use maze_grid::Size;
use maze_world::trial::Trial;
use search_core::Promise;

#[derive(Default)]
pub struct Coverage {
    /// The algorithm and the rules on mazes, which the program may have chosen itself.
    pub judged_as: Option<String>,
    largest_maze: Option<Size>,
    most_nodes: Option<usize>,
    has_terrain: bool,
    has_diagonals: bool,
    has_no_path: bool,
    has_start_at_goal: bool,
    has_several_goals: bool,
    promises_least_cost: bool,
}

impl Coverage {
    pub fn add(&mut self, trial: &Trial, log: &Timeline) {
        let ends = log.problem().ends();
        self.has_no_path |= log.answer().is_some_and(|answer| answer.nodes.is_empty());
        self.has_start_at_goal |= ends.start().is_some_and(|start| ends.goals().contains(&start));
        self.has_several_goals |= ends.goals().len() > 1;
        self.has_diagonals |= log.problem().has_diagonals();
        self.promises_least_cost |=
            log.search().algorithm().is_some_and(|it| it.promise() == Promise::LeastCost);
        match trial {
            Trial::Maze(maze) => {
                let sizes = self.largest_maze.into_iter().chain([maze.grid.size()]);
                self.largest_maze = sizes.max_by_key(|size| size.area());
                self.judged_as.get_or_insert_with(|| log.caption());
                // A maze that is only a backdrop to its log has no moves there.
                self.has_diagonals |= maze.rules.moves.has_diagonals();
                self.has_terrain |= maze.grid.cost_range() != (1.0, 1.0);
            }
            Trial::Graph(file) => self.most_nodes = self.most_nodes.max(Some(file.graph.len())),
        }
    }

    /// What was not tried, each with the flag that tries it.
    pub fn untried(&self) -> Vec<String> {
        let has_mazes = self.largest_maze.is_some();
        let terrain = match self.promises_least_cost {
            true => "terrain, without which BFS can pass for a least-cost search (--terrain)",
            false => "terrain (--terrain)",
        };
        let kinds = [
            (!has_mazes, "mazes (leave out --graphs)"),
            (has_mazes && !self.has_terrain, terrain),
            (has_mazes && !self.has_diagonals, "diagonal moves (--moves 8)"),
            (self.most_nodes.is_none(), "graphs (--graphs)"),
            (!self.has_start_at_goal, "a start that is the goal (--graphs)"),
            (!self.has_no_path, "a goal that cannot be reached (--maze)"),
            (!self.has_several_goals, "several goals (--maze)"),
        ];
        let kinds =
            kinds.into_iter().filter(|&(is_untried, _)| is_untried).map(|(_, what)| what.into());
        let mazes = self
            .largest_maze
            .map(|size| format!("mazes larger than {size} (--runs, --maze or --scen)"));
        let graphs = self
            .most_nodes
            .map(|most| format!("graphs of more than {most} nodes (--runs or --maze)"));
        kinds.chain(mazes).chain(graphs).collect()
    }
}
