//! The builder at the centre of the library.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use super::{Export, Frames, Style, Universe, golden};
use crate::board::Meaning;
use crate::compare::{Comparison, Depth};
use crate::encode::{Format, VideoEncoder};
use crate::error::{Error, Result};
use crate::input::Input;
use crate::life::Rect;
use crate::options::{ByteSize, Camera, Direction, List, Opt, Options, Origin, PlayTime, Stop};
use crate::output::{OutputStorage, Target};
use crate::plan::Purpose;
use crate::run::{self, Job, Summary};

/// What messages call an output that has no path.
const IN_MEMORY: &str = "the output";

/// A universe, the stretch of its life to show, and how to draw it.
///
/// The defaults are the command's: 200 frames of 200 ms, playing for ever, from a 64×64 soup.
/// Options are checked together when the animation is saved, rendered or compared.
#[derive(Clone, Default)]
#[must_use]
pub struct Animation(pub(super) Options);

impl Animation {
    /// An animation of this universe.
    pub fn new(universe: Universe) -> Self {
        Self(universe.0)
    }

    /// Sets options by the names and in the text of the command's flags.
    ///
    /// ```
    /// let animation = lifegif::Animation::default().options([("size", "80x40"), ("theme", "ember")])?;
    /// # Ok::<(), lifegif::Error>(())
    /// ```
    ///
    /// As on the command line, `pattern` and `image` read files, so do not pass them untrusted text.
    /// [`Self::options_with_files`] is for that. [`OptionInfo`](super::OptionInfo) lists the options.
    pub fn options<'a>(
        mut self,
        options: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self> {
        let layer: Vec<(&str, &str)> = options.into_iter().collect();
        self.0.set_all(&layer, Origin::Flags)?;
        Ok(self)
    }

    /// The same, but it reads neither standard input nor any file but these. Values name `files`
    /// by their very names, and rule files are looked for only among them.
    ///
    /// ```
    /// use lifegif::{Animation, Input};
    ///
    /// let files = [Input::from_bytes("ship.rle", "bo$2bo$3o!")];
    /// assert!(Animation::default().options_with_files([("pattern", "ship.rle")], &files).is_ok());
    /// assert!(Animation::default().options_with_files([("board", "Cargo.toml")], &files).is_err());
    /// ```
    ///
    /// The text may still ask for any amount of work; see [`cancellable`](crate::cancellable).
    pub fn options_with_files<'a>(
        mut self,
        options: impl IntoIterator<Item = (&'a str, &'a str)>,
        files: &[Input],
    ) -> Result<Self> {
        let layer: Vec<(&str, &str)> = options.into_iter().collect();

        // A pattern of an earlier call looks for its rule only once it runs.
        let earlier = self.0.given_files.take().unwrap_or_default();
        self.0.given_files = Some([files, &earlier].concat().into());

        self.0.set_all(&layer, Origin::Given(files))?;
        Ok(self)
    }

    /// Sets one option that names a file, such as `board`, to a file that may be in memory.
    ///
    /// Unlike [`Self::options_with_files`], it leaves other options free to read the disk.
    pub fn option_file(mut self, name: &str, file: impl Into<Input>) -> Result<Self> {
        let files = [file.into()];
        let file_name = files[0].to_string();
        self.0
            .set_all(&[(name, &file_name)], Origin::Given(&files))?;
        Ok(self)
    }

    /// Puts an option back to its default.
    pub fn without(mut self, name: &str) -> Result<Self> {
        self.0.unset(name)?;
        Ok(self)
    }

    /// The number of frames. It replaces an earlier [`Self::seamless`].
    pub fn frames(mut self, frames: u64) -> Self {
        self.0.frames = Some(frames);
        self.0.seamless = None;
        self
    }

    /// Generations to run before the first frame.
    pub fn skip(mut self, generations: u64) -> Self {
        self.0.skip = Some(generations);
        self
    }

    /// Generations from one frame to the next.
    pub fn step(mut self, generations: u64) -> Self {
        self.0.step = Some(generations);
        self
    }

    /// How long each frame lasts.
    pub fn delay(mut self, delay: Duration) -> Self {
        self.0.delay = Some(delay.into());
        self.0.fps = None;
        self
    }

    /// Frames a second, in place of a delay.
    pub fn fps(mut self, fps: f64) -> Self {
        self.0.fps = Some(fps.into());
        self.0.delay = None;
        self
    }

    /// The length of one play, holds included. It sets the number of frames or, if that is set too,
    /// the delay. A loop takes the nearest whole number of turns.
    pub fn duration(mut self, duration: Duration) -> Self {
        self.0.duration = Some(PlayTime(duration.into()));
        self
    }

    /// Extra time on the first frame.
    pub fn hold_first(mut self, time: Duration) -> Self {
        self.0.hold_first = Some(time.into());
        self
    }

    /// Extra time on the last frame.
    pub fn hold_last(mut self, time: Duration) -> Self {
        self.0.hold_last = Some(time.into());
        self
    }

    /// How often it plays in all; 0 is for ever.
    pub fn plays(mut self, plays: u32) -> Self {
        self.0.plays = Some(plays);
        self
    }

    /// The order of the frames.
    pub fn direction(mut self, direction: Direction) -> Self {
        self.0.direction = Some(direction);
        self
    }

    /// Whether to stop once the cells repeat. The number of frames is then a cap.
    pub fn until_stable(mut self, stop: bool) -> Self {
        self.0.until_stable = Some(stop);
        self
    }

    /// Whether to find the cycle and show exactly one turn of it, in place of a number of frames.
    pub fn seamless(mut self, seamless: bool) -> Self {
        self.0.seamless = Some(seamless);
        self
    }

    /// Makes any run loop: for this long at its end, it fades into the generations that lead up to
    /// its first frame. If too few are [skipped](Self::skip) for that, it starts later.
    pub fn crossfade(mut self, time: Duration) -> Self {
        self.0.crossfade = Some(PlayTime(time.into()));
        self
    }

    /// Frames for each generation shown, to smooth a moving camera.
    pub fn tween(mut self, frames: u32) -> Self {
        self.0.tween = Some(frames.into());
        self
    }

    /// The cells to show.
    pub fn view(mut self, x: i64, y: i64, width: u64, height: u64) -> Self {
        self.0.view = Some(Rect::new(x, y, width, height));
        self
    }

    /// Empty cells around a view that is fitted to a pattern.
    pub fn margin(mut self, cells: u32) -> Self {
        self.0.margin = Some(cells);
        self
    }

    /// Whether the camera keeps the pattern centred.
    pub fn follow(mut self, follow: bool) -> Self {
        self.0.follow = Some(follow);
        self
    }

    /// What the view shows of a pattern, and how it moves.
    pub fn camera(mut self, camera: Camera) -> Self {
        self.0.camera = Some(camera);
        self
    }

    /// Adds a stop to a tour, whose camera moves and zooms smoothly from each stop to the next.
    ///
    /// The stops set the length, the generations and the view, so the methods for those are refused
    /// beside them. On a [sheet](Self::sheet), each stop is a panel.
    ///
    /// ```
    /// use lifegif::{Animation, Stop, Universe};
    /// use std::time::Duration;
    ///
    /// let tour = Animation::new(Universe::named("gosper-gun")?)
    ///     .stop(Stop::new().view(0, 0, 36, 9).hold_for(Duration::from_secs(1)))
    ///     .stop(Stop::new().generation(600).fit().caption("Twenty gliders"));
    /// assert_eq!(tour.render()?.count(), 75);
    /// # Ok::<(), lifegif::Error>(())
    /// ```
    pub fn stop(mut self, stop: Stop) -> Self {
        List::push_to(&mut self.0.stop, stop);
        self
    }

    /// Whether to choose the camera, loop, frames, step, speed and scale that show this start best.
    ///
    /// Those that are set stand. The choices may improve between releases, but a golden keeps its own.
    pub fn auto(mut self, auto: bool) -> Self {
        self.0.auto = Some(auto);
        self
    }

    /// Makes one still picture of all the frames, in rows of so many.
    pub fn sheet(mut self, columns: u32) -> Self {
        self.0.sheet = Some(columns);
        self
    }

    /// Lays a style over whatever has been set so far.
    pub fn style(self, style: Style) -> Self {
        Self(style.0.over(self.0))
    }

    /// Whether to spend time on the smallest lossless file. Equal neighbouring frames may be merged.
    pub fn optimize(mut self, optimize: bool) -> Self {
        self.0.optimize = Some(optimize);
        self
    }

    /// Optimises, then lowers the scale, then cuts frames, until each output is no larger than this.
    pub fn max_bytes(mut self, bytes: u64) -> Self {
        self.0.max_bytes = Some(ByteSize(bytes));
        self
    }

    /// Whether pictures, MP4 and WebM carry the recipe that makes them, as they do unless told otherwise.
    pub fn embed_recipe(mut self, embed: bool) -> Self {
        self.0.no_recipe = Some(!embed);
        self
    }

    /// The quality of video, from 1 to 100. 60 unless set.
    pub fn quality(mut self, quality: u8) -> Self {
        self.0.quality = Some(quality.into());
        self
    }

    /// What encodes MP4.
    pub fn video_encoder(mut self, encoder: VideoEncoder) -> Self {
        self.0.video_encoder = Some(encoder);
        self
    }

    /// Threads to compress on; 0, the default, is all cores. Lossless files do not depend on it.
    pub fn threads(mut self, threads: u32) -> Self {
        self.0.threads = Some(threads);
        self
    }

    /// The most memory that the universe may take. 2 GiB unless set.
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.0.max_memory = Some(ByteSize(bytes));
        self
    }

    /// The universe that the animation starts from.
    pub fn universe(&self) -> Universe {
        Universe(self.0.only_universe())
    }

    /// How many boards a recording needs for these frames, those that are skipped included.
    ///
    /// None if it would be shown whole, however long.
    pub fn boards_needed(&self) -> Result<Option<u64>> {
        let options = &self.0;
        let settings = options.resolve()?;
        if let Some(last_stop) = settings.stop_times()?.last() {
            return Ok(Some(last_stop.saturating_add(1)));
        }

        // A picture's frames count only if they are those of a recording.
        let is_of_other_start =
            options.from_picture.contains(&Opt::Frames) && options.replay.is_none();
        let has_frames = options.frames.is_some() && !is_of_other_start;
        let is_timed = options.duration.is_some() && options.has_own_delay();
        if !has_frames && !is_timed {
            return Ok(None);
        }

        Ok(Some(settings.latest_time()?.saturating_add(1)))
    }

    /// For a recording that is drawn as levels, which [`Format::Npy`] cannot hold: the number of the
    /// board that each frame shows, and the cells in view. None for any other animation.
    pub fn levels_shown(&self) -> Result<Option<Vec<(u64, Rect)>>> {
        if self.0.replay.is_none() {
            return Ok(None);
        }
        let plan = Job::default().plan_for(&self.0, Format::Npy)?;
        if plan.start.meaning() != Meaning::Levels {
            return Ok(None);
        }
        plan.check_keeps_scale(Format::Npy)?;

        let mut shown = Vec::new();
        for frame in 0..plan.schedule.frames() {
            let viewpoint = plan.viewpoint_at(plan.schedule.position_of(frame));
            shown.push((plan.generation_of(frame), viewpoint.area));
        }
        Ok(Some(shown))
    }

    /// For a preview: a shorter animation that takes at most `bytes` in this format, or else has
    /// one frame. None if no frame need go.
    ///
    /// Unlike [`Self::max_bytes`] it keeps the scale, cuts loops too, and takes little time.
    pub fn first_part(&self, format: Format, bytes: u64) -> Result<Option<Self>> {
        let target = Target::stored_in(OutputStorage::Memory, IN_MEMORY.as_ref(), Some(format))?;

        let options = run::first_part(&mut Job::default(), &self.0, &target, bytes)?;
        Ok(options.map(Self))
    }

    /// Writes one file, in the format that its extension names, or a PNG sequence.
    ///
    /// Missing folders are made. An existing file is replaced only by a complete new one.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Summary> {
        self.export().file(path).run()
    }

    /// The bytes that [`Self::save`] would write in this format. For warnings or a PNG sequence, use
    /// [`Export::run_in_memory`].
    pub fn to_bytes(&self, format: Format) -> Result<Vec<u8>> {
        if format == Format::PngSequence {
            return Err(Error::option(
                "a PNG sequence is many files, and not one run of bytes",
            ));
        }

        let (_, files) = self.export().file_or(IN_MEMORY, format).run_in_memory()?;
        Ok(files.into_values().next().unwrap_or_default())
    }

    /// Starts a job with several outputs, other kinds of output, or progress reports.
    pub fn export<'a>(&self) -> Export<'a> {
        Export::new(self.0.clone())
    }

    /// The frames, one at a time.
    pub fn render(&self) -> Result<Frames> {
        let plan = Job::default().plan(&self.0, Purpose::Pictures)?;
        Ok(Frames::new(plan))
    }

    /// Renders in memory and compares pixels, timing and play count with a golden file: a GIF,
    /// PNG, APNG, WebP or PNG sequence. A mismatch or a missing file is a value, not an error.
    pub fn compare(&self, golden: impl Into<Input>) -> Result<Comparison> {
        run::check(&mut Job::default(), &self.0, &golden.into(), Depth::Whole)
    }

    /// The one line of a golden test. With `LIFEGIF_UPDATE=1` set, it rewrites a golden that differs.
    ///
    /// # Panics
    ///
    /// If the golden differs, is missing or cannot be read, with a message that says how.
    #[track_caller]
    pub fn assert_golden(&self, golden: impl AsRef<Path>) {
        let path = golden.as_ref();
        golden::assert(
            path,
            || self.compare(path),
            || self.export().golden(path).run().map(drop),
        );
    }
}

impl fmt::Debug for Animation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_tuple("Animation")
            .field(&self.0.pairs())
            .finish()
    }
}
