//! `list`.

use crate::support::Sandbox;

#[test]
fn columns_line_up_and_never_touch() {
    let sandbox = Sandbox::new();

    for (kind, second_key) in [
        ("patterns", "description"),
        ("rules", "rule"),
        ("themes", "description"),
    ] {
        let entries = sandbox.ok(&format!("list {kind} --json")).json()[kind].take();
        let entries = entries.as_array().unwrap();
        let listed = sandbox.ok(&format!("list {kind}"));
        assert_eq!(listed.text().lines().count(), entries.len());

        let mut starts_of_third = Vec::new();
        for (line, entry) in listed.text().lines().zip(entries) {
            let columns = line.split("  ").map(str::trim);
            let columns: Vec<&str> = columns.filter(|column| !column.is_empty()).collect();

            assert_eq!(columns.len(), 3, "{line}");
            assert_eq!(columns[0], entry["name"], "{line}");
            assert_eq!(columns[1], entry[second_key], "{line}");
            starts_of_third.push(line.chars().count() - columns[2].chars().count());
        }
        starts_of_third.dedup();
        assert_eq!(starts_of_third.len(), 1, "{kind}");
    }
}
