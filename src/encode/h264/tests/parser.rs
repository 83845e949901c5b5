//! Reads a slice back, far enough to measure what the standard limits. It makes no samples.
//!
//! It follows section 7.3 of the standard, and shares only the tables of numbers with the encoder.

use rustc_hash::FxHashMap;

use super::arithmetic::BinReader;

pub struct SliceFacts {
    pub macroblocks: Vec<MacroblockFacts>,
    pub bins: usize,
}

#[derive(Clone, Default)]
pub struct MacroblockFacts {
    pub bits: usize,
    pub vectors: Vec<[i32; 2]>,
    pub is_raw: bool,
    is_skipped: bool,
    is_intra: bool,
    has_block_modes: bool,
    chroma_mode: usize,
    luma_pattern: usize,
    chroma_pattern: usize,
}

/// A column and a row in the slice, of macroblocks or of blocks.
type GridPlace = (i32, i32);

/// What a block of luma has of motion.
#[derive(Clone, Copy, Default)]
struct ParsedMotion {
    /// None in an intra macroblock.
    vector: Option<[i32; 2]>,
    difference: [i32; 2],
}

struct SliceParser {
    reader: BinReader,
    is_intra: bool,
    here: GridPlace,
    this: MacroblockFacts,
    macroblocks: FxHashMap<GridPlace, MacroblockFacts>,
    motion: FxHashMap<GridPlace, ParsedMotion>,
    /// Whether a block has levels, by its plane and the blocks that a macroblock has across it.
    has_levels: FxHashMap<(usize, i32, GridPlace), bool>,
}

/// `columns` is the picture's width in macroblocks.
pub fn parse_slice(unit: &[u8], columns: usize) -> SliceFacts {
    let mut reader = BinReader::new(unit);
    let is_intra = reader.bits(8) % 32 == 5;
    read_header(&mut reader, is_intra);

    let mut parser = SliceParser {
        reader,
        is_intra,
        here: (0, 0),
        this: MacroblockFacts::default(),
        macroblocks: FxHashMap::default(),
        motion: FxHashMap::default(),
        has_levels: FxHashMap::default(),
    };
    let mut macroblocks = Vec::new();
    loop {
        parser.here = (
            (macroblocks.len() % columns) as i32,
            (macroblocks.len() / columns) as i32,
        );
        parser.macroblock();

        let facts = std::mem::take(&mut parser.this);
        parser.macroblocks.insert(parser.here, facts.clone());
        macroblocks.push(facts);
        if parser.reader.terminates() {
            break;
        }
    }

    assert!(parser.reader.is_at_end());
    SliceFacts {
        macroblocks,
        bins: parser.reader.bins,
    }
}

fn read_header(reader: &mut BinReader, is_intra: bool) {
    let _first_macroblock = reader.exp_golomb();
    assert_eq!(reader.exp_golomb(), if is_intra { 7 } else { 5 });
    let _parameter_set = reader.exp_golomb();
    let _frame_number = reader.bits(8);
    if is_intra {
        let _key_frame_id = reader.exp_golomb();
        assert_eq!(reader.bits(2), 0);
    } else {
        assert_eq!(reader.bits(3), 0);
        assert_eq!(reader.exp_golomb(), 0);
    }

    let code = reader.exp_golomb() as i32;
    let change = if code % 2 == 1 {
        (code + 1) / 2
    } else {
        -code / 2
    };
    let _deblocking = reader.exp_golomb();
    reader.set_contexts(is_intra, 26 + change);
    reader.start(0);
}

impl SliceParser {
    /// Whether the macroblock to the left passes a test, and the one above.
    fn beside(&self, test: impl Fn(&MacroblockFacts) -> bool) -> [usize; 2] {
        let (x, y) = self.here;
        [(x - 1, y), (x, y - 1)].map(|place| self.macroblocks.get(&place).is_some_and(&test).into())
    }

    fn macroblock(&mut self) {
        let [left, above] = self.beside(|other| !other.is_skipped);
        if !self.is_intra && self.reader.bin(11 + left + above) {
            return self.skipped();
        }

        let start = self.reader.position;
        self.this.is_intra = self.is_intra || self.reader.bin(14);
        if self.this.is_intra {
            self.set_motion([0, 0, 4, 4], ParsedMotion::default());
            self.intra_prediction();
        } else {
            self.inter_prediction();
        }

        if !self.this.is_raw {
            self.residual();
        }
        self.this.bits = self.reader.position - start;
    }

    fn skipped(&mut self) {
        let (x, y) = (4 * self.here.0, 4 * self.here.1);
        let is_still = [(x - 1, y), (x, y - 1)].iter().any(|place| {
            self.motion
                .get(place)
                .is_none_or(|block| block.vector == Some([0, 0]))
        });
        let vector = if is_still {
            [0, 0]
        } else {
            self.predicted([0, 0, 4, 4])
        };

        self.this.is_skipped = true;
        self.set_motion(
            [0, 0, 4, 4],
            ParsedMotion {
                vector: Some(vector),
                difference: [0, 0],
            },
        );
    }

    fn intra_prediction(&mut self) {
        let [left, above] = self.beside(|other| !other.has_block_modes);
        let contexts = if self.is_intra {
            [3 + left + above, 6, 7, 8, 9, 10]
        } else {
            [17, 18, 19, 19, 20, 20]
        };

        if !self.reader.bin(contexts[0]) {
            self.this.has_block_modes = true;
            for _ in 0..16 {
                if !self.reader.bin(68) {
                    let _mode = [69; 3].map(|context| self.reader.bin(context));
                }
            }
        } else if self.reader.terminates() {
            self.this.is_raw = true;
            self.this.luma_pattern = 15;
            self.this.chroma_pattern = 2;
            return self.reader.start(384);
        } else {
            self.this.luma_pattern = 15 * usize::from(self.reader.bin(contexts[1]));
            self.this.chroma_pattern = self.count(2, |done| contexts[2 + done]);
            let _mode = [contexts[4], contexts[5]].map(|context| self.reader.bin(context));
        }

        let [left, above] = self.beside(|other| other.chroma_mode != 0);
        self.this.chroma_mode =
            self.count(3, |done| if done == 0 { 64 + left + above } else { 67 });
    }

    /// A number that is counted out in ones, up to `most`.
    fn count(&mut self, most: usize, context_after: impl Fn(usize) -> usize) -> usize {
        let mut done = 0;
        while done < most && self.reader.bin(context_after(done)) {
            done += 1;
        }
        done
    }

    fn inter_prediction(&mut self) {
        let size = match self.reader.bin(15) {
            true if self.reader.bin(17) => [4, 2],
            true => [2, 4],
            false if self.reader.bin(16) => [2, 2],
            false => [4, 4],
        };

        let mut partitions = Vec::new();
        for part in cut([0, 0, 4, 4], size) {
            let sub_size = match size {
                [2, 2] if self.reader.bin(21) => [2, 2],
                [2, 2] if !self.reader.bin(22) => [2, 1],
                [2, 2] if self.reader.bin(23) => [1, 2],
                [2, 2] => [1, 1],
                _ => size,
            };
            partitions.extend(cut(part, sub_size));
        }

        for partition in partitions {
            let difference = [0, 1].map(|axis| self.difference(partition, axis));
            let predicted = self.predicted(partition);
            let vector = Some([0, 1].map(|axis| predicted[axis] + difference[axis]));
            self.set_motion(partition, ParsedMotion { vector, difference });
        }
    }

    fn motion_at(&self, x: i32, y: i32) -> Option<ParsedMotion> {
        self.motion
            .get(&(4 * self.here.0 + x, 4 * self.here.1 + y))
            .copied()
    }

    fn set_motion(&mut self, partition: [i32; 4], motion: ParsedMotion) {
        self.this.vectors.extend(motion.vector);
        for [x, y, ..] in cut(partition, [1, 1]) {
            self.motion
                .insert((4 * self.here.0 + x, 4 * self.here.1 + y), motion);
        }
    }

    fn difference(&mut self, [x, y, ..]: [i32; 4], axis: usize) -> i32 {
        let size_at = |x, y| {
            self.motion_at(x, y)
                .map_or(0, |block| block.difference[axis].abs())
        };
        let sum = size_at(x - 1, y) + size_at(x, y - 1);
        let first = usize::from(sum > 2) + usize::from(sum > 32);

        let mut size = self.count(9, |done| {
            40 + 7 * axis + if done == 0 { first } else { (2 + done).min(6) }
        });
        if size == 9 {
            size += self.reader.suffix(3);
        }
        if size > 0 && self.reader.bypassed() {
            -(size as i32)
        } else {
            size as i32
        }
    }

    fn predicted(&self, [x, y, width, height]: [i32; 4]) -> [i32; 2] {
        let diagonal = self
            .motion_at(x + width, y - 1)
            .or(self.motion_at(x - 1, y - 1));
        let blocks = [self.motion_at(x - 1, y), self.motion_at(x, y - 1), diagonal];
        let [a, b, c] = blocks.map(|block| block.and_then(|block| block.vector));

        let preferred = match [x, y, width, height] {
            [0, 0, 4, 2] => b,
            [0, 2, 4, 2] | [0, 0, 2, 4] => a,
            [2, 0, 2, 4] => c,
            _ => None,
        };
        let known: Vec<[i32; 2]> = [a, b, c].into_iter().flatten().collect();
        if let Some(vector) = preferred.or((known.len() == 1).then(|| known[0])) {
            return vector;
        }

        [0, 1].map(|axis| {
            let mut values = [a, b, c].map(|vector| vector.unwrap_or_default()[axis]);
            values.sort();
            values[1]
        })
    }

    fn patterns(&mut self) {
        for quarter in 0..4 {
            let lacks = |other: &MacroblockFacts, flip: usize| {
                (other.luma_pattern >> (quarter ^ flip)) & 1 == 0
            };
            let left = if quarter % 2 == 1 {
                lacks(&self.this, 1).into()
            } else {
                self.beside(|other| lacks(other, 1))[0]
            };
            let above = if quarter >= 2 {
                lacks(&self.this, 2).into()
            } else {
                self.beside(|other| lacks(other, 2))[1]
            };
            self.this.luma_pattern |=
                usize::from(self.reader.bin(73 + left + 2 * above)) << quarter;
        }

        let beside = [0, 1].map(|done| self.beside(|other| other.chroma_pattern > done));
        self.this.chroma_pattern = self.count(2, |done| {
            77 + 4 * done + beside[done][0] + 2 * beside[done][1]
        });
    }

    fn residual(&mut self) {
        let has_one_mode = self.this.is_intra && !self.this.has_block_modes;
        if !has_one_mode {
            self.patterns();
        }
        if has_one_mode || self.this.luma_pattern + self.this.chroma_pattern > 0 {
            assert!(!self.reader.bin(60), "the quantiser changes");
        }

        if has_one_mode {
            self.block(0, 0, 1, [0, 0]);
        }
        for (number, quarter) in cut([0, 0, 4, 4], [2, 2]).into_iter().enumerate() {
            if (self.this.luma_pattern >> number) & 1 == 1 {
                for [x, y, ..] in cut(quarter, [1, 1]) {
                    self.block(if has_one_mode { 1 } else { 2 }, 0, 4, [x, y]);
                }
            }
        }

        for (category, across) in [(3, 1), (4, 2)].into_iter().take(self.this.chroma_pattern) {
            for plane in [1, 2] {
                for [x, y, ..] in cut([0, 0, across, across], [1, 1]) {
                    self.block(category, plane, across, [x, y]);
                }
            }
        }
    }

    /// The levels of a block of one of the standard's categories. A macroblock has so many `across`.
    fn block(&mut self, category: usize, plane: usize, across: i32, [x, y]: [i32; 2]) {
        let place = (across * self.here.0 + x, across * self.here.1 + y);
        let [left, above] = [(place.0 - 1, place.1), (place.0, place.1 - 1)].map(|(x, y)| {
            let owner = self.macroblocks.get(&(x / across, y / across));
            let is_outside = x < 0 || y < 0;
            let has_levels = self.has_levels.get(&(plane, across, (x, y))) == Some(&true);
            usize::from(if is_outside {
                self.this.is_intra
            } else {
                has_levels || owner.is_some_and(|owner| owner.is_raw)
            })
        });

        let has_levels = self.reader.bin(85 + 4 * category + left + 2 * above);
        self.has_levels.insert((plane, across, place), has_levels);
        if !has_levels {
            return;
        }

        // Unless an earlier one is said to be the last, there is a level at the very end.
        let mut levels = 1;
        for position in 0..[15, 14, 15, 3, 14][category] {
            let context = [0, 15, 29, 44, 47][category] + position;
            if self.reader.bin(105 + context) {
                if self.reader.bin(166 + context) {
                    break;
                }
                levels += 1;
            }
        }

        let first = 227 + [0, 10, 20, 30, 39][category];
        let mut larger = 0;
        for seen in 0..levels {
            let contexts = [
                if larger > 0 { 0 } else { (1 + seen).min(4) },
                5 + larger.min(4),
            ];
            let beyond_one = self.count(14, |done| first + contexts[done.min(1)]);
            if beyond_one == 14 {
                self.reader.suffix(0);
            }
            larger += usize::from(beyond_one > 0);
            let _sign = self.reader.bypassed();
        }
    }
}

/// The parts of this size that a rectangle has, row by row.
fn cut([left, top, width, height]: [i32; 4], [part_width, part_height]: [i32; 2]) -> Vec<[i32; 4]> {
    let mut parts = Vec::new();
    for y in (top..top + height).step_by(part_height as usize) {
        for x in (left..left + width).step_by(part_width as usize) {
            parts.push([x, y, part_width, part_height]);
        }
    }
    parts
}
