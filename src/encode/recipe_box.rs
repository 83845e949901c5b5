//! The recipe of an MP4 file. It comes last, so it can be added whichever encoder wrote the rest.

use std::io::{self, Write};

use super::RECIPE_UUID;

/// Writes a `uuid` box, the kind that the format keeps for private data and that players pass over.
pub fn write_recipe_box(out: &mut dyn Write, recipe: Option<&str>) -> io::Result<()> {
    const LENGTH_AND_NAME_BYTES: usize = 8;

    let Some(recipe) = recipe else {
        return Ok(());
    };
    let length = LENGTH_AND_NAME_BYTES + RECIPE_UUID.len() + recipe.len();

    out.write_all(&(length as u32).to_be_bytes())?;
    out.write_all(b"uuid")?;
    out.write_all(&RECIPE_UUID)?;
    out.write_all(recipe.as_bytes())
}
