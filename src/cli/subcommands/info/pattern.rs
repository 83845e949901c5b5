//! `info` on a pattern: its size, its rule and how it behaves.

use lifegif::{Behavior, BehaviorKind, Simulation};
use serde_json::{Value as Json, json};

use crate::console::{self, Console};
use crate::failure::Failure;

pub fn describe(cells: &Simulation, console: &Console) -> Result<(), Failure> {
    console.warn_all(cells.warnings());

    // A pattern that outgrows the memory cap is described as having no cycle.
    let behavior = cells.behavior().unwrap_or(None);
    if console.wants_json() {
        console.print_json(pattern_json(cells, behavior))?;
    } else {
        console::print(pattern_text(cells, behavior).as_bytes())?;
    }
    Ok(())
}

fn pattern_json(cells: &Simulation, behavior: Option<Behavior>) -> Json {
    let bounds = cells.bounds();
    json!({
        "name": cells.name(),
        "discoverer": cells.discoverer(),
        "rule": cells.rule(),
        "x": bounds.map(|bounds| bounds.x()),
        "y": bounds.map(|bounds| bounds.y()),
        "width": bounds.map_or(0, |bounds| bounds.width()),
        "height": bounds.map_or(0, |bounds| bounds.height()),
        "population": cells.population(),
        "generation": cells.generation(),
        "kind": behavior.map(|behavior| behavior.kind().name()),
        "period": behavior.map(|behavior| behavior.period()).filter(|&period| period > 0),
        "speed": behavior.and_then(|behavior| behavior.speed()),
        "displacement": behavior.map(|behavior| behavior.displacement()),
        "settles_after": behavior.map(|behavior| behavior.settles_after()),
    })
}

fn pattern_text(cells: &Simulation, behavior: Option<Behavior>) -> String {
    let mut text = String::new();
    let mut add_line = |label: &str, value: &str| text += &format!("{label:12}{value}\n");

    if let Some(name) = cells.name() {
        add_line("name:", name);
    }
    if let Some(discoverer) = cells.discoverer() {
        add_line("discoverer:", discoverer);
    }
    add_line("rule:", &cells.rule());

    match cells.bounds() {
        Some(bounds) => {
            add_line("size:", &format!("{}x{}", bounds.width(), bounds.height()));
            add_line("position:", &format!("{},{}", bounds.x(), bounds.y()));
        }
        None => add_line("size:", "0x0"),
    }
    add_line("population:", &cells.population().to_string());
    if cells.generation() > 0 {
        add_line("generation:", &cells.generation().to_string());
    }

    match behavior {
        Some(behavior)
            if behavior.settles_after() > 0 && behavior.kind() != BehaviorKind::Methuselah =>
        {
            add_line("becomes:", &behavior.to_string())
        }
        Some(behavior) => add_line("kind:", &behavior.to_string()),
        None => add_line("kind:", "no cycle found"),
    }
    text
}
