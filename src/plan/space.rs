//! The space that the cells live in: its rule, its edges and its size.

use super::{layout, placing};
use crate::board::BoardSize;
use crate::error::{Error, Result};
use crate::life::{Rect, Rule, RuleSpec, Surface, Topology};
use crate::limits::MAX_CELLS;
use crate::options::{DEFAULT_SIDE, Edges, Opt, Settings, Size};
use crate::pattern::Pattern;

/// A pattern gets a universe of the usual size if that leaves this many cells on each side of it.
const LEAST_CLEARANCE: u64 = 2;
/// Otherwise the universe is made larger, to leave this many.
const ROOMY_CLEARANCE: u64 = 16;

pub struct Space {
    /// None for the open plane.
    pub topology: Option<Topology>,
    /// The bounded universe, or the part of the open plane that the starting cells are placed in.
    pub area: Rect,
    /// Whether the picture shows `area`, as against being fitted to the cells.
    pub is_framed: bool,
    /// The `--size` and `--edges` that give this space. None where the rule's suffix gives it.
    pub size: Option<Size>,
    pub edges: Option<Edges>,
}

impl Space {
    /// `content` is the rectangle around a pattern, and `placed` that around all placements.
    /// `window` stands in for the default size.
    pub fn new(
        settings: &Settings,
        rule: &RuleSpec,
        content: Option<Rect>,
        placed: Option<Rect>,
        window: Option<Size>,
    ) -> Result<Self> {
        // Soups, text and images fill whatever room they get. Patterns have a size of their own.
        let fills_room = settings.soup_density().is_some()
            || settings.text.is_some()
            || settings.image.is_some();
        let is_open_by_default = settings.pattern.is_some() || !fills_room;
        let edges = settings.edges.unwrap_or(if is_open_by_default {
            Edges::Open
        } else {
            Edges::Wrap
        });

        let edges_need_size = rule.topology.is_none() && edges != Edges::Open;
        let mut size = settings.size;
        if size.is_none() && (fills_room || edges_need_size) {
            let mut usual = window;
            if layout::takes_pictures_shape(settings) {
                usual = layout::cells_that_fit(settings)?;
            }
            size = Some(default_size(content, placed, usual));
        }

        let mut area = match (content, size) {
            (Some(content), Some(size)) if placed.is_none() => {
                content.resized((size.width, size.height))
            }
            (_, Some(size)) => Rect::new(0, 0, size.width, size.height),
            (_, None) => Rect::around([content, placed]).unwrap_or(Rect::new(0, 0, 1, 1)),
        };

        if edges_need_size && let Some(content) = content {
            area = keeping_triangles(area, content, &rule.rule);
        }

        let space = match rule.topology {
            Some(grid) => Self::from_suffix(grid, area, size),
            None => Self::from_edges(edges, area, size),
        };
        space.check_size(settings, &rule.rule)?;
        Ok(space)
    }

    /// The space of a board, which keeps to its top-left corner.
    pub fn for_board(settings: &Settings, rule: &RuleSpec, board: Rect) -> Result<Self> {
        let size = settings.size.unwrap_or(Size::of(board));
        let area = Rect::new(0, 0, size.width, size.height);
        let space = match rule.topology {
            Some(grid) => Self::from_suffix(grid, area, Some(size)),
            None => Self::from_edges(settings.edges.unwrap_or(Edges::Wrap), area, Some(size)),
        };

        let room = Size::of(space.area);
        if room.width < board.width() || room.height < board.height() {
            let flag = match settings.size {
                Some(_) => Opt::Size.to_string(),
                None => format!("the grid in {}", Opt::Rule),
            };
            return Err(Error::option(format!(
                "the board is {} cells, and {flag} only {room}; raise it or drop it",
                Size::of(board)
            )));
        }
        space.check_size(settings, &rule.rule)?;
        Ok(space)
    }

    /// The space of a recording, whose boards fill it.
    pub fn for_recording(settings: &Settings, rule: &RuleSpec, size: BoardSize) -> Result<Self> {
        let board = Rect::new(0, 0, size.width as u64, size.height as u64);
        if let Some(grid) = rule.topology
            && (grid.width, grid.height) != board.size()
        {
            return Err(Error::option(format!(
                "the rule's grid is {grid}, and the recording has {size} cells; give {} without a grid",
                Opt::Rule
            )));
        }
        Self::for_board(settings, rule, board)
    }

    fn from_suffix(grid: Topology, area: Rect, size: Option<Size>) -> Self {
        Self {
            topology: Some(grid),
            area: grid.area(area),
            is_framed: size.is_some() || grid.is_finite(),
            size: if grid.is_finite() { None } else { size },
            edges: None,
        }
    }

    fn from_edges(edges: Edges, area: Rect, size: Option<Size>) -> Self {
        let topology = surface_of(edges).map(|surface| Topology {
            surface,
            width: area.width(),
            height: area.height(),
        });
        Self {
            topology,
            area,
            is_framed: size.is_some(),
            size,
            edges: Some(edges),
        }
    }

    /// Whether it is bounded on all sides.
    pub fn is_finite(&self) -> bool {
        self.topology.is_some_and(|grid| grid.is_finite())
    }

    /// The area that the picture shows unless `--view` says otherwise. None if it is to be fitted.
    pub fn frame(&self) -> Option<Rect> {
        if self.is_framed {
            Some(self.area)
        } else {
            None
        }
    }

    /// The warning for a grid that Golly would make larger, and so give other cells on.
    pub fn golly_warning(&self, rule: &Rule) -> Option<String> {
        let Rule::Ranged(rule) = rule else {
            return None;
        };
        let least = rule.least_side_in_golly();
        let (width, height) = self.area.size();
        if !self.is_finite() || width.min(height) >= least {
            return None;
        }

        Some(format!(
            "this rule runs on {width}x{height} cells here, but Golly 5 would raise that to {}x{}, \
             and give other cells",
            width.max(least),
            height.max(least)
        ))
    }

    fn check_size(&self, settings: &Settings, rule: &Rule) -> Result<()> {
        let least = rule.least_side();
        if self.is_finite() && self.area.width().min(self.area.height()) < least {
            return Err(Error::option(format!(
                "this rule's range needs a universe of at least {least}x{least}; \
                 raise {} or use {}",
                Opt::Size,
                Opt::Edges.with("open")
            )));
        }

        // Text and images fill the whole area, even on the open plane.
        let is_filled = self.is_finite() || settings.text.is_some() || settings.image.is_some();
        if is_filled && self.area.area() > MAX_CELLS {
            let (width, height) = self.area.size();
            return Err(Error::limit(format!(
                "a universe of {width}x{height} is past the limit of 2^32 cells; lower {}",
                Opt::Size
            )));
        }
        Ok(())
    }
}

/// A grid's corner decides which triangles point up. This moves the grid by a cell, if that is
/// needed and there is room, so that the pattern's triangles point as they do on the open plane.
fn keeping_triangles(area: Rect, content: Rect, rule: &Rule) -> Rect {
    for shift in [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)] {
        let moved = area.shifted(shift);
        if rule.allows_shift((moved.left, moved.top)) && moved.holds(content) {
            return moved;
        }
    }
    area
}

/// The usual size, made larger along any side on which the content needs that.
fn default_size(content: Option<Rect>, placed: Option<Rect>, window: Option<Size>) -> Size {
    let usual = window.unwrap_or(Size::square(DEFAULT_SIDE));

    let mut needed = content.map_or(Size::square(0), Size::of);
    if let Some(placed) = placed {
        needed.width = needed.width.max(placed.right.max(0) as u64);
        needed.height = needed.height.max(placed.bottom.max(0) as u64);
    }

    let side = |usual: u64, needed: u64| {
        if needed == 0 || needed + 2 * LEAST_CLEARANCE <= usual {
            usual
        } else {
            needed + 2 * ROOMY_CLEARANCE
        }
    };
    Size {
        width: side(usual.width, needed.width),
        height: side(usual.height, needed.height),
    }
}

fn surface_of(edges: Edges) -> Option<Surface> {
    match edges {
        Edges::Wrap => Some(Surface::TORUS),
        Edges::Dead => Some(Surface::Plane),
        Edges::Open => None,
    }
}

/// The rule, with any grid in its suffix changed as `--edges` and `--size` say.
pub fn choose_rule(settings: &Settings, pattern: Option<&Pattern>) -> Result<RuleSpec> {
    let mut rule = match (&settings.rule, pattern) {
        (Some(given), _) => given.clone(),
        (None, Some(pattern)) => pattern.own_rule(settings.rule_places())?,
        (None, None) => placing::own_rule(settings)?,
    };

    if let (Some(grid), Some(edges)) = (rule.topology, settings.edges) {
        rule.topology = surface_of(edges).map(|surface| Topology { surface, ..grid });
    }

    if let (Some(grid), Some(Size { width, height })) = (rule.topology, settings.size) {
        // A file's grid gives way to `--size`. One that `--rule` names contradicts it.
        let resized = grid.resized(width, height);
        let contradicts = settings.rule.is_some() && resized != Some(grid);
        if resized.is_none() || contradicts {
            return Err(Error::option(format!(
                "{} {width}x{height} is not that of the rule's grid {grid}; drop it or change {}",
                Opt::Size,
                Opt::Rule
            )));
        }
        rule.topology = resized;
    }
    Ok(rule)
}
