//! A chart as SVG. Its text is outlines, so it needs no font.

use super::chart::{CURVE_WIDTH, Chart, HEIGHT, WIDTH};
use super::{Colors, PLOT_SIGNATURE};
use crate::render::Color;
use crate::vector::{Path, Verb};

/// `dark_colors` are for a reader whose page is dark.
pub fn write(chart: &Chart, colors: Colors, dark_colors: Option<Colors>) -> String {
    let mut style = style_of(colors);
    if let Some(colors) = dark_colors {
        style += &format!("@media(prefers-color-scheme:dark){{{}}}", style_of(colors));
    }

    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" role="img">"#
        ),
        format!("<!-- {PLOT_SIGNATURE} -->"),
        format!("<title>{}</title>", chart.description),
        format!("<style>{style}</style>"),
        format!(r#"<rect class="page" width="{WIDTH}" height="{HEIGHT}"/>"#),
    ];
    for shape in &chart.shapes {
        lines.push(format!(
            r#"<path class="ink" opacity="{}.{:02}" d="{}"/>"#,
            shape.opacity / 100,
            shape.opacity % 100,
            shape.path.to_svg()
        ));
    }

    let mut curve = Path::default();
    curve.push(Verb::Move, &chart.curve[..1]);
    for &point in &chart.curve[1..] {
        curve.push(Verb::Line, &[point]);
    }
    // The last step has no length, which makes a lone point show.
    lines.push(format!(
        r#"<path class="curve" fill="none" stroke-width="{CURVE_WIDTH}" stroke-linecap="round" stroke-linejoin="round" d="{}h0"/>"#,
        curve.to_svg()
    ));

    lines.push("</svg>\n".into());
    lines.join("\n")
}

fn style_of(Colors { ink, page }: Colors) -> String {
    let page = match page {
        Color::TRANSPARENT => "none".into(),
        color => color.to_string(),
    };
    format!(".page{{fill:{page}}}.ink{{fill:{ink}}}.curve{{stroke:{ink}}}")
}
