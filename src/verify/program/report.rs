//! The result of running a program, in words for a beginner.

use super::causes::Mistake;
use super::evidence::Reply;
use super::judge::FailedRun;
use super::positions::Position;
use super::{ProgramTest, side_by_side};
use crate::board::Board;
use crate::compare::CellDiff;
use crate::messages::counted;
use crate::options::{Edges, Opt};
use crate::verify::judge::{Fault, FaultKind};
use crate::verify::verification::{Example, Verification, edges_in_words};
use crate::verify::wording::CellOutcome;

pub fn pass(test: &ProgramTest<'_>) -> Verification {
    let edges = &test.judge.edges;
    let size = test.boards.usual_size;

    let summary = format!(
        "ok, {} follow {} {}",
        counted(test.runs.count, "run"),
        test.requirements.rule,
        edges_in_words(edges)
    );
    let corners = if *edges == [Edges::Open] {
        ""
    } else {
        " and every edge and corner"
    };
    let sizes = if test.boards.is_size_fixed {
        format!("boards of {size} cells")
    } else {
        let sides = || test.boards.others.iter().map(Board::width);
        let least = sides().min().unwrap_or(0);
        let most = sides().max().unwrap_or(0);
        format!("square, wide and tall boards of {least} to {most} cells a side")
    };

    let mut verification = blank(test, edges[0]);
    verification.lines = vec![
        summary,
        format!("tested: all 512 neighbourhoods{corners}, on {sizes}"),
    ];
    verification
}

pub fn failure(test: &ProgramTest<'_>, failure: &FailedRun, finding: Mistake) -> Verification {
    let judge = &test.judge;
    let edges = match finding.edges {
        Some(edges) if judge.edges.contains(&edges) => edges,
        _ => judge.nearest_edges(&test.evidence),
    };

    let board = &failure.board;
    let expected = judge.expected(board, edges);
    let cell = judge.clearest_wrong_cell(failure, edges);

    let mut verification = blank(test, finding.edges.unwrap_or(edges));
    verification.lines = match cell {
        Some(cell) => wrong_cell_lines(test, failure, &expected, cell, edges),
        None => no_answer_lines(test, failure),
    };
    if let Some(explanation) = finding.explanation {
        verification
            .lines
            .push(format!("likely cause: {explanation}"));
    }

    let theory = judge.theory(edges);
    verification.fault = Some(Fault {
        frame: 1,
        cells: failure.answer().map(|answer| CellDiff {
            expected: expected.clone(),
            actual: answer.clone(),
            margin: theory.margin(),
        }),
        kind: FaultKind::Step {
            before: board.clone(),
            border: theory.stepper.border,
        },
    });

    let actual = match &failure.reply {
        Reply::Board(answer) => Some(answer.clone()),
        _ => None,
    };
    verification.example = Some(Example {
        board: board.clone(),
        expected,
        actual,
        cell,
    });

    verification.size = (board.width() as u64, board.height() as u64);
    verification.cause = finding.cause;
    verification.rule = finding.rule.unwrap_or(verification.rule);
    verification
}

/// A pass with no message yet.
fn blank(test: &ProgramTest<'_>, edges: Edges) -> Verification {
    let size = test.boards.usual_size;
    Verification {
        size: (size.width as u64, size.height as u64),
        frames: test.runs.answered_sizes.len() as u64,
        edges: Some(edges),
        rule: test.requirements.rule.to_string(),
        runs: Some(test.runs.count),
        fault: None,
        example: None,
        cause: None,
        lines: Vec::new(),
        warnings: Default::default(),
    }
}

fn wrong_cell_lines(
    test: &ProgramTest<'_>,
    failure: &FailedRun,
    expected: &Board,
    (x, y): Position,
    edges: Edges,
) -> Vec<String> {
    let board = &failure.board;
    let should_live = expected.is_alive(x, y);
    let step = test.requirements.step;

    let mut lines = Vec::new();
    if step == 1 {
        let border = test.judge.theory(edges).stepper.border;
        let fate = CellOutcome::of(board, border, x, y, should_live);
        lines.push(format!("cell ({x}, {y}) {}", fate.verdict()));
        lines.push(fate.reason(&test.requirements.rule));
    } else {
        let state = if should_live { "alive" } else { "dead" };
        lines.push(format!(
            "cell ({x}, {y}) should be {state} after {step} generations"
        ));
    }

    let mut panels = vec![("before", board), ("expected", expected)];
    panels.extend(failure.answer().map(|answer| ("actual", answer)));
    lines.extend(set_apart(side_by_side::draw(&panels, Some((x, y)))));

    let mut key = format!(
        "# is alive, and a cell is (column, row); the board has {} cells",
        board.size()
    );
    if test.judge.depends_on_edges(board) {
        key += &format!(", and is stepped {}", edges_in_words(&[edges]));
    }
    lines.push(key);
    lines
}

/// For a program that gave no board of the right size.
fn no_answer_lines(test: &ProgramTest<'_>, failure: &FailedRun) -> Vec<String> {
    let board = &failure.board;
    let which = if board.population() == 0 {
        format!("an empty board of {} cells", board.size())
    } else {
        format!("this board of {} cells", board.size())
    };

    let has_answered = !test.runs.answered_sizes.is_empty();
    let (headline, details) = match &failure.reply {
        Reply::Board(answer) => (
            format!("it answers {which} with one of {}", answer.size()),
            &[][..],
        ),
        Reply::NoBoard(lines) => (format!("it gives no next board for {which}:"), &lines[..]),
        Reply::Unreadable(cause) => (
            format!("its answer to {which} cannot be read: {cause}"),
            &[][..],
        ),
        Reply::Crash(lines) if has_answered => (format!("it fails on {which}:"), &lines[..]),
        Reply::Crash(lines) => (
            format!("it answers no board at all, not even {which}:"),
            &lines[..],
        ),
    };

    let mut lines = vec![headline];
    lines.extend(details.iter().map(|line| format!("  {line}")));
    if board.population() > 0 {
        lines.extend(set_apart(side_by_side::draw(&[("before", board)], None)));
    }
    if !has_answered && test.runs.hangs == 0 && !test.boards.is_size_fixed {
        lines.push(format!(
            "if it takes one size only, give that as {}",
            Opt::Size
        ));
    }
    lines
}

fn set_apart(mut lines: Vec<String>) -> Vec<String> {
    lines.insert(0, String::new());
    lines.push(String::new());
    lines
}
