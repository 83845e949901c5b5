//! A plan's frames, as a decoder would show them.

use std::io::{self, Cursor};
use std::sync::Arc;

use super::scenes::Scenes;
use crate::decode::{FrameReader, Header, Image, ImageBuilder, MemoryCap, SvgReader, TimedImage};
use crate::encode::Format;
use crate::encode::svg::Tracer;
use crate::error::{Error, Result};
use crate::frame::{LayeredFrame, Rgba};
use crate::progress::Monitor;

/// The side of a comparison that is rendered in memory.
pub struct Rendering<'a, 'm> {
    header: Header,
    scenes: Scenes,
    monitor: &'a mut Monitor<'m>,
    next_frame: u64,
    /// The latest frame, in whose memory the next is painted.
    spare: Option<LayeredFrame>,
}

impl<'a, 'm> Rendering<'a, 'm> {
    pub fn new(monitor: &'a mut Monitor<'m>, scenes: Scenes, header: Header) -> Self {
        Self {
            header,
            scenes,
            monitor,
            next_frame: 0,
            spare: None,
        }
    }
}

impl FrameReader for Rendering<'_, '_> {
    fn header(&self) -> &Header {
        &self.header
    }

    fn next_frame(&mut self) -> Result<Option<TimedImage>> {
        let Some(scene) = self.scenes.next(&mut |work| self.monitor.poll(work))? else {
            return Ok(None);
        };

        let plan = self.scenes.plan();
        let frame = plan.painter.paint_over(&scene, self.spare.take());
        let image = to_image(&frame, plan.painter.palette())?;
        self.spare = Some(frame);

        let nanoseconds = plan.duration_of(self.next_frame).as_nanos() as u64;
        self.next_frame += 1;
        self.monitor.frame_done()?;
        Ok(Some(TimedImage { image, nanoseconds }))
    }
}

/// The scenes as an SVG, written to memory and read back, so that it is drawn just as a golden is.
pub fn render_svg(monitor: &mut Monitor<'_>, mut scenes: Scenes) -> Result<SvgReader> {
    const LABEL: &str = "the SVG to compare with";
    let failed = |cause: io::Error| Error::io("make", LABEL, &cause);
    let plan = Arc::clone(scenes.plan());

    // Merged frames would no longer have the plan's numbers.
    let mut settings = plan.encode_settings(Format::Svg);
    settings.optimize = false;

    let mut file = Cursor::new(Vec::new());
    let mut encoder = settings.encoder(&mut file).map_err(failed)?;
    let mut tracer = Tracer::default();

    while let Some(scene) = scenes.next(&mut |work| monitor.poll(work))? {
        let drawing = plan.painter.drawing(&scene);
        let packet = tracer.trace(&drawing).map_err(failed)?;
        encoder.add(&mut file, packet, false).map_err(failed)?;
        monitor.frame_done()?;
    }
    encoder.finish(&mut file).map_err(failed)?;

    SvgReader::open(&file.get_ref()[..], LABEL, &MemoryCap::unlimited())
}

fn to_image(frame: &LayeredFrame, palette: &[Rgba]) -> Result<Image> {
    let mut builder = ImageBuilder::new(frame.width(), frame.height(), &MemoryCap::unlimited())?;
    let mut row_above = Vec::new();
    let mut colors = vec![[0; 4]; frame.width()];

    frame.for_each_row(|indexes, count| -> Result<()> {
        if indexes == row_above {
            builder.repeat_row();
        } else {
            for (color, &index) in colors.iter_mut().zip(indexes) {
                *color = palette[usize::from(index)];
            }
            builder.push(&colors)?;
            indexes.clone_into(&mut row_above);
        }

        for _ in 1..count {
            builder.repeat_row();
        }
        Ok(())
    })?;
    Ok(builder.finish())
}
