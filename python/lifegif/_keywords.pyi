"""The keywords, for type checkers and editors. generate_keywords.py writes this file."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Literal, TypedDict

from ._types import Array, Board, Color, Integer, Item, Number, Path, Size, StepFunction, Stop

class AnimationOptions(TypedDict, total=False):
    max_memory: Number | str | None
    """Let the universe take this much memory, as 500MB or 4GiB. Default: 2 GiB."""
    live: str | None
    """Treat these symbols in a board file as live cells, and all others as dead."""
    pattern: Path | None
    """Start from a pattern. Give a file, - for standard input, a name from `lifegif list patterns`,
    an apgcode such as xq4_153, or RLE text such as 'bo$2bo$3o!'."""
    board: Path | None
    """Start from a whole grid of cells, each kept in its place. Give a file of text rows, CSV,
    JSON, .npy or PBM, a picture, or - for standard input."""
    replay: Path | None
    """Draw another program's boards as they are, and step nothing. Give a .npy of shape (frames,
    rows, columns), anything else that verify reads, or - for standard input."""
    coords: Literal["xy", "yx"] | str | None
    """Read the board as a list of live cells, in the order xy or yx and counted from 0. This needs
    `size`."""
    text: str | None
    """Start from live cells that spell these words. They are centred and as large as fits, and \\n
    breaks the line."""
    image: Path | None
    """Start from a PNG, JPEG, GIF or WebP picture, whose dark and opaque parts become live
    cells."""
    threshold: Number | str | None
    """Make the parts of `image` alive that are darker than this, as 0.5, 50% or 128. Default:
    0.5."""
    invert: bool | str | None
    """Make the bright parts of `image` alive instead, or swap the two colours of a `board` or
    `replay` picture."""
    size: Size | None
    """Make the universe this many cells wide and high. With open edges, this is the part that is
    shown. Default: 64."""
    p: Number | str | None
    """Start each cell alive with this chance, as 0.2 or 20%. With a pattern, text or image, the
    random cells go around it. It is also called `density`. Default: 0.2."""
    density: Number | str | None
    """Start each cell alive with this chance, as 0.2 or 20%. With a pattern, text or image, the
    random cells go around it. It is also called `density`. Default: 0.2."""
    seed: Number | str | None
    """Choose the random cells with this seed. They are those of np.random.seed(N) and then
    np.random.choice([0, 1], (H, W), p=[1 - P, P]). With lively, up to 256 seeds are tried, for the
    soup that stays busiest in the frames shown. Default: 0."""
    rule_dir: Path | Sequence[Path] | None
    """Look for rule files in this folder, after the pattern's own and before LIFEGIF_RULE_DIR and
    Golly's. Repeat it for more folders."""
    rule: Path | StepFunction | None
    """Run another rule than Life's, as B36/S23 or highlife. `lifegif list rules` shows the names. A
    rule file's name or path works too. Default: the pattern's, else B3/S23."""
    history: bool | str | None
    """Keep, draw and save the extra states of a rule such as LifeHistory or LifeSuper."""
    edges: Literal["wrap", "dead", "open"] | str | None
    """Give the universe wrap, dead or open edges. With wrap, opposite edges are joined; with dead,
    nothing lives beyond them; with open, the universe is endless. Default: the rule's own grid;
    else open for patterns, and wrap for the rest."""
    place: Item | Sequence[Item] | None
    """Add a pattern with its top-left corner at X,Y. HOW turns it (rot90, rot180, rot270), mirrors
    it (flip-x, flip-y) or runs it ahead (+GENERATIONS). Repeat it for more patterns."""
    auto: bool | str | None
    """Choose the view, length, speed and scale for you. Flags that you give are kept."""
    frames: Number | str | None
    """Show this many frames. Default: 200; all of a recording; endless for play."""
    until_stable: bool | str | None
    """Stop once the cells repeat, or after `frames` if that comes first."""
    seamless: bool | str | None
    """Make a loop that repeats without a jump. It has as many frames as the cells take to repeat,
    in place of `frames`."""
    crossfade: timedelta | str | None
    """Make any run loop without a jump. Over this much of its end, as 1s or 500ms, it fades into
    the generations that lead up to its first frame."""
    skip: Number | str | None
    """Run this many generations before the first frame. Numbers such as 2^30 and 1e9 work too.
    Default: 0."""
    step: Number | str | None
    """Run this many generations from one frame to the next. Default: 1."""
    tween: Number | str | None
    """Show each generation for this many frames, so that a moving camera glides. Default: 1."""
    stop: Stop | Sequence[Stop] | None
    """Add a stop to a tour, whose camera moves and zooms smoothly from each to the next. The keys
    are generation, view (X,Y,W,H or fit), move and hold (times such as 2s), and last a caption.
    With `sheet`, each stop is a panel."""
    direction: Literal["forward", "reverse", "bounce"] | str | None
    """Play the frames forward or in reverse, or bounce there and back. Default: forward."""
    delay: Number | timedelta | str | None
    """Show each frame for this many milliseconds. It is also called `interval`. Default: 200; 100
    for play."""
    interval: Number | timedelta | str | None
    """Show each frame for this many milliseconds. It is also called `interval`. Default: 200; 100
    for play."""
    fps: Number | str | None
    """Show this many frames a second, in place of `delay`."""
    duration: timedelta | str | None
    """Make the animation this long, as 6s or 1500ms. This sets the number of frames or, with
    `frames`, the delay."""
    hold_first: Number | timedelta | str | None
    """Show the first frame for this many milliseconds more. Default: 0."""
    hold_last: Number | timedelta | str | None
    """Show the last frame for this many milliseconds more. Default: 0."""
    plays: Number | str | None
    """Play the animation this many times, or for ever with 0. Default: 0."""
    scale: Number | str | None
    """Draw each cell N pixels wide, or zoom out with 1/N. Default: what fits in 512 pixels, from 1
    to 32."""
    view: Sequence[Integer] | str | None
    """Show only this rectangle of cells, whose top-left corner is X,Y. Default: the universe, or
    all that a pattern reaches."""
    margin: Number | str | None
    """Leave this many cells around a pattern when the view is fitted to it. Default: 2."""
    follow: bool | str | None
    """Move the view to keep the pattern in the middle."""
    camera: str | None
    """Choose what is in view. With fit, it is everything; core lets escaping spaceships go; track
    moves with the pattern; zoom zooms out in steps as it grows, and glide smoothly; DX,DY/P moves
    DX cells right and DY down every P generations. Default: fit."""
    theme: Literal["dark", "light", "matplotlib", "lifewiki", "ember", "ocean", "phosphor", "neon", "paper"] | str | None
    """Use a set of colours from `lifegif list themes`. In an SVG, auto is light or dark to match
    the page. Default: dark."""
    alive: Color | None
    """Draw live cells in this CSS colour. Any colour can be light-dark(A, B), which is A in a light
    theme and B in a dark one."""
    dead: Color | None
    """Draw dead cells and the background in this CSS colour, which may be transparent."""
    background: Color | None
    """Draw gaps, padding and all beyond the board's edges in this colour. Dead cells then show as
    tiles."""
    grid: Color | None
    """Draw lines of this colour between cells. Give none to remove a theme's lines."""
    lattice: Literal["square", "hex"] | str | None
    """Lay cells out as squares (square) or as hexagons (hex), which suit a rule such as B2/S34H.
    Default: square."""
    shape: Literal["square", "rounded", "circle"] | str | None
    """Draw each cell in this shape: square, rounded or circle. Default: square."""
    gap: Number | str | None
    """Leave this many pixels of background between cells. Default: 0."""
    trail: Number | str | None
    """Fade each cell out over this many generations after it dies. Default: 0."""
    age: bool | str | None
    """Colour each live cell by how long it has lived."""
    caption: str | None
    """Write this text below the picture. {generation} and {population} stand for those numbers."""
    title: str | None
    """Write this text large, over the cells. \\n starts a further line, which is smaller."""
    title_at: Literal["center", "top", "bottom", "left", "right", "top-left", "top-right", "bottom-left", "bottom-right"] | str | None
    """Put the title at the center, top, bottom, left or right, or in a corner such as top-left.
    Default: center."""
    font_scale: Number | str | None
    """Make titles, captions and labels this many times their usual size. Default: 1."""
    font: Path | None
    """Write all text in this font: pixel, sans, or a TrueType or OpenType file. Default: pixel for
    `text` and `caption` if it has their characters, else sans."""
    font_color: Color | None
    """Write titles, captions and labels in this colour."""
    ramp: Sequence[Color] | Array | str | None
    """Use these colours for states 1, 2 and so on, if the rule has more than two states. Otherwise
    use them for `age`."""
    mark: Item | Sequence[Item] | None
    """Outline this cell or rectangle of cells, in orange unless a colour is given. Repeat it for
    more marks."""
    shade: Item | Sequence[Item] | None
    """Tint this cell or rectangle of cells. Repeat it for more of them."""
    label: Item | Sequence[Item] | None
    """Write this text with its top-left corner at that cell. Repeat it for more labels."""
    counts: bool | str | None
    """Write on each cell how many live neighbours it has. This needs a scale of 12 or more. With
    marked, only cells that have a `mark` of their own show it."""
    changes: bool | str | None
    """Colour the cells that are about to be born, and those about to die."""
    sheet: Number | str | None
    """Lay all the frames out in one still picture, this many to a row."""
    border: bool | str | None
    """Draw the grid's lines along the top and left edges too."""
    padding: Number | str | None
    """Leave this many pixels of background around everything. Default: 0."""
    pixels: Size | None
    """Make the whole picture exactly this size. Cells are as large as fit."""
    fill: bool | str | None
    """Widen the view until cells reach every side of `pixels`. With no `size`, the universe of
    `text` or `image` takes the picture's shape."""
    optimize: bool | str | None
    """Take longer to make a smaller file that shows the same. Equal frames may be merged."""
    max_bytes: Number | str | None
    """Keep each file within this size, as 500k, 5MB or 2MiB. lifegif optimises it, then lowers the
    scale, then cuts frames."""
    no_recipe: bool | str | None
    """Do not store the recipe, which is the list of flags that make the picture, inside it."""
    quality: Number | str | None
    """Encode video at this quality, from 1 to 100. Default: 60."""
    video_encoder: Literal["builtin", "ffmpeg"] | str | None
    """Encode MP4 with the builtin encoder or with ffmpeg. Default: builtin."""
    engine: Literal["auto", "direct", "hashlife"] | str | None
    """Compute generations by this method: auto, direct or hashlife. All give the same cells.
    Default: auto."""
    threads: Number | str | None
    """Compress frames on this many threads. Default: all cores."""
    from_: Path | None
    """Start from the options stored in this picture."""

class VerifyOptions(TypedDict, total=False):
    live: str | None
    pattern: Path | None
    board: Path | Board | None
    coords: Literal["xy", "yx"] | str | None
    size: Size | None
    p: Number | str | None
    density: Number | str | None
    seed: Number | str | None
    rule: Path | None
    edges: Literal["wrap", "dead", "open"] | str | None
    skip: Number | str | None
    step: Number | str | None
    crop: Sequence[Integer] | str | None
