//! What a program's frames are held to.

use super::source::FramesKind;
use crate::board::{BoardSize, Recording};
use crate::decode::Header;
use crate::error::{Error, Result};
use crate::life::{Rule, RuleSpec, Surface};
use crate::options::{Edges, Opt, Options};

/// Every generation between two frames is stepped a cell at a time, so there cannot be many.
pub const MAX_STEP: u64 = 10_000;

/// The rule, the edges and the step.
#[derive(Clone)]
pub struct Requirements {
    pub rule: Rule,
    /// The frames must hold throughout under one of these.
    pub edges: Vec<Edges>,
    pub step: u64,
    /// What the frames were read from, which decides the advice.
    pub kind: FramesKind,
    /// The options in the picture's own recipe, which may explain a last frame that lingers.
    pub recipe: Option<Options>,
}

impl Requirements {
    pub fn new(
        options: &Options,
        header: Option<&Header>,
        kind: FramesKind,
        recording: &Recording,
    ) -> Result<Self> {
        let recipe = header.and_then(|header| header.recipe.as_deref());
        Ok(Self {
            recipe: recipe.and_then(|recipe| Options::from_recipe(recipe).ok()),
            ..Self::for_size(options, kind, recording.size())?
        })
    }

    /// Those for a program that is run, and the only size that it takes, if it has one.
    pub fn of_program(options: &Options) -> Result<(Self, Option<BoardSize>)> {
        let grid = rule_of(options)?.topology;
        let only_size = match (options.size, grid) {
            (Some(size), _) => Some(BoardSize::checked(size.width, size.height)?),
            (None, Some(grid)) => Some(BoardSize::checked(grid.width, grid.height)?),
            (None, None) => None,
        };

        let size = only_size.map(|size| (size.width, size.height));
        let requirements = Self::for_size(options, FramesKind::Answers, size.unwrap_or_default())?;
        Ok((requirements, only_size))
    }

    fn for_size(options: &Options, kind: FramesKind, size: (usize, usize)) -> Result<Self> {
        let step = options.resolve()?.step;
        if step > MAX_STEP {
            return Err(Error::limit(format!(
                "verifying takes a {} of at most {MAX_STEP}, not {step}",
                Opt::Step
            )));
        }

        let spec = rule_of(options)?;
        check_can_be_verified(&spec.rule, kind, size)?;

        let edges = match (options.edges, edges_of_grid(&spec, size)?) {
            (Some(edges), _) | (None, Some(edges)) => vec![edges],
            (None, None) => vec![Edges::Wrap, Edges::Dead],
        };

        Ok(Self {
            rule: spec.rule,
            edges,
            step,
            kind,
            recipe: None,
        })
    }

    /// How far a cell's influence spreads from one frame to the next.
    pub fn reach(&self) -> u64 {
        self.step * self.rule.range() as u64
    }

    /// Just `likely`, if those edges are allowed. Otherwise all that are.
    pub fn edges_like(&self, likely: Option<Edges>) -> Vec<Edges> {
        match likely {
            Some(edges) if self.edges.contains(&edges) => vec![edges],
            _ => self.edges.clone(),
        }
    }
}

fn check_can_be_verified(
    rule: &Rule,
    kind: FramesKind,
    (width, height): (usize, usize),
) -> Result<()> {
    let least = rule.least_side();

    let cause = match rule {
        Rule::LifeLike { .. } => return Ok(()),
        _ if rule.states() > 2 && kind != FramesKind::Array => {
            "has dying states or a table, and only a .npy can show those; save the states with np.save".into()
        }
        _ if rule.states() > 2 && (width.min(height) as u64) < least => {
            format!("needs a board of at least {least}x{least} cells")
        }
        _ if rule.states() > 2 => return Ok(()),
        Rule::Ranged(_) => "is a Larger than Life rule, and of those with two states only Life-like rules can be verified".into(),
        _ => "has a table, and of those with two states only Life-like rules can be verified".into(),
    };
    Err(Error::unsupported(format!("{rule} {cause}")))
}

/// The rule that was given, or else a starting pattern's own, or else Life.
pub fn rule_of(options: &Options) -> Result<RuleSpec> {
    let pattern = options
        .pattern
        .as_ref()
        .and_then(|source| source.pattern.as_deref());

    match (&options.rule, pattern) {
        (Some(rule), _) => Ok(rule.clone()),
        (None, Some(pattern)) => pattern.own_rule(options.rule_places()),
        (None, None) => Ok(RuleSpec::default()),
    }
}

/// The edges of the grid in a rule's suffix, which must be that of the boards.
fn edges_of_grid(spec: &RuleSpec, (width, height): (usize, usize)) -> Result<Option<Edges>> {
    let Some(grid) = spec.topology else {
        return Ok(None);
    };

    if grid.width != width as u64 || grid.height != height as u64 {
        return Err(Error::option(format!(
            "the rule's grid is {grid}, and the board has {width}x{height} cells; give {} without a grid",
            Opt::Rule
        )));
    }

    match grid.surface {
        Surface::Plane => Ok(Some(Edges::Dead)),
        Surface::TORUS => Ok(Some(Edges::Wrap)),
        _ => Err(Error::unsupported(format!(
            "the grid {grid} cannot be verified; {} judges all but its outermost cells",
            Opt::Edges.with("open")
        ))),
    }
}
