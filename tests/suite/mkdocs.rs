//! The recipe for MkDocs in the docs.

use std::path::Path;

use crate::support::pages::{assert_succeeds, pages, shell};
use crate::support::{LIFEGIF, Sandbox, run};

/// A site made of the blocks of the page, in the folder `project`.
fn project() -> Sandbox {
    let page = pages()
        .into_iter()
        .find(|page| page.path.ends_with("assets.md"))
        .unwrap();

    let sandbox = Sandbox::new();
    let configuration = format!("site_name: Life\n{}", page.blocks("yaml")[0]);
    sandbox.write("project/mkdocs.yml", configuration);
    sandbox.write("project/lifegif.toml", page.blocks("toml")[0]);
    sandbox.write("project/lifegif_hook.py", page.blocks("python")[0]);
    sandbox.write("project/docs/index.md", page.blocks("markdown")[0]);
    sandbox
}

#[test]
#[ignore = "needs mkdocs"]
fn mkdocs_builds_the_assets_into_its_site() {
    // With `--strict`, a link to a file that the site lacks is an error.
    const BUILD: &str = "mkdocs build --strict --config-file project/mkdocs.yml";

    let programs = Path::new(LIFEGIF).parent().unwrap();
    let sandbox = project();
    let manifest = sandbox.text("project/lifegif.toml");

    assert_succeeds(shell(&sandbox, programs), BUILD);

    let link = r#"src="assets/banner-light.webp""#;
    assert!(sandbox.text("project/site/index.html").contains(link));
    sandbox.ok("check project/site/assets/banner-light.webp");

    // `mkdocs serve` rebuilds whenever anything is written here.
    assert_eq!(sandbox.names("project/docs"), ["index.md"]);

    sandbox.write("project/lifegif.toml", manifest.replace("hello", "again"));
    assert_succeeds(shell(&sandbox, programs), BUILD);
    let info = sandbox.ok("info project/site/assets/banner-dark.webp");
    assert!(info.text().contains("--text again"), "{}", info.text());

    sandbox.write("project/lifegif.toml", manifest.replace("trail", "trial"));
    run(shell(&sandbox, programs).arg(BUILD), b"").expect(1, &["unknown key", "trial"]);
}
