//! A position's neighbours in the stream, as the counting loop visits them.

use super::cells::Total;
use super::choice::Choice;
use super::rows::Surroundings;
use super::stream::{MAX_PAD, Slots};
use super::{Mark, Window};
use crate::runtime::{Access, Job, cpu};
use crate::storage::{Array, Strings, StringsWriter};
use crate::words::{Lookup, MAX_DISTINCT, Vocabulary};
use crate::{Result, ensure};

/// Surroundings that a run of slots has, just as one slot does.
pub trait Windowed: Surroundings {
    /// Passes on the contexts before `start` and those from `end` on.
    fn visit_around<T: Total>(&self, start: usize, end: usize, add: &mut impl FnMut(u32, T));
}

/// The ids on both sides of a position, each counting 1.
#[derive(Clone, Copy)]
pub struct Sides<'a> {
    pub stream: &'a [u32],
    pub gap: u32,
    pub left: usize,
    pub right: usize,
}

impl Sides<'_> {
    /// Passes on the side (0 is left), the distance less one and the id of each neighbour of the
    /// slots `start..end`.
    #[inline(always)]
    fn neighbors(&self, start: usize, end: usize, mut each: impl FnMut(usize, usize, u32)) {
        // Loops over arrays of a fixed size unroll, and their exits are predicted perfectly.
        macro_rules! step {
            ($side:literal, $size:expr, $done:expr, $ids:expr) => {
                for (index, &id) in $ids.enumerate() {
                    if $done + index == $size {
                        break;
                    }
                    each($side, $done + index, id);
                }
            };
        }
        let before: &[u32; MAX_PAD] = self.stream[..start].last_chunk().expect("padded");
        let after: &[u32; MAX_PAD] = self.stream[end..].first_chunk().expect("padded");
        step!(0, self.left, 0, before.iter().rev());
        step!(1, self.right, 0, after.iter());
        if self.left.max(self.right) <= MAX_PAD {
            return;
        }
        let mut done = MAX_PAD;
        while done < self.left && self.stream[start - done] <= self.gap {
            step!(
                0,
                self.left,
                done,
                self.stream[start - done - MAX_PAD..start - done].iter().rev()
            );
            done += MAX_PAD;
        }
        done = MAX_PAD;
        while done < self.right && self.stream[end + done - 1] <= self.gap {
            step!(1, self.right, done, self.stream[end + done..][..MAX_PAD].iter());
            done += MAX_PAD;
        }
    }
}

impl Surroundings for Sides<'_> {
    fn width(&self) -> usize {
        self.gap as usize
    }

    fn reach(&self) -> u64 {
        (self.left + self.right) as u64
    }

    fn most(&self) -> u128 {
        self.reach().into()
    }

    #[inline(always)]
    fn prefetch(&self, position: usize) {
        cpu::prefetch(self.stream, position - self.left.min(MAX_PAD));
        cpu::prefetch(self.stream, position + self.right.min(MAX_PAD));
    }

    #[inline(always)]
    fn visit<T: Total>(&self, position: usize, add: &mut impl FnMut(u32, T)) {
        self.visit_around(position, position + 1, add);
    }

    #[inline(always)]
    fn specialize(self, mut work: impl FnMut(Self)) {
        // With its size known, a window needs no test of where it ends.
        match (self.left, self.right) {
            (5, 5) => work(Self { left: 5, right: 5, ..self }),
            _ => work(self),
        }
    }
}

impl Windowed for Sides<'_> {
    #[inline(always)]
    fn visit_around<T: Total>(&self, start: usize, end: usize, add: &mut impl FnMut(u32, T)) {
        self.neighbors(
            start,
            end,
            #[inline(always)]
            |_, _, id| add(id, T::from(1)),
        );
    }
}

/// [`Sides`] in a stream of all the words, of which only the first `width` are contexts.
#[derive(Clone, Copy)]
pub struct Commonest<'a> {
    pub sides: Sides<'a>,
    pub width: u32,
}

impl Surroundings for Commonest<'_> {
    fn width(&self) -> usize {
        self.width as usize
    }

    fn reach(&self) -> u64 {
        self.sides.reach()
    }

    fn most(&self) -> u128 {
        self.sides.most()
    }

    #[inline(always)]
    fn prefetch(&self, position: usize) {
        self.sides.prefetch(position);
    }

    #[inline(always)]
    fn visit<T: Total>(&self, position: usize, add: &mut impl FnMut(u32, T)) {
        self.visit_around(position, position + 1, add);
    }
}

impl Windowed for Commonest<'_> {
    #[inline(always)]
    fn visit_around<T: Total>(&self, start: usize, end: usize, add: &mut impl FnMut(u32, T)) {
        self.sides.neighbors(
            start,
            end,
            #[inline(always)]
            |_, place, id| add(id.min(self.width + (place % MAX_PAD) as u32), T::from(1)),
        );
    }
}

/// [`Sides`] with a weight, and perhaps a mark, for each place.
#[derive(Clone, Copy)]
pub struct Weighted<'a> {
    pub sides: Sides<'a>,
    pub weights: [&'a [u128]; 2],
    pub marks: Option<&'a Marks>,
}

impl Surroundings for Weighted<'_> {
    fn width(&self) -> usize {
        self.marks.map_or(self.sides.width(), |marks| marks.width)
    }

    fn reach(&self) -> u64 {
        self.sides.reach()
    }

    fn most(&self) -> u128 {
        self.weights.into_iter().flatten().sum()
    }

    #[inline(always)]
    fn prefetch(&self, position: usize) {
        self.sides.prefetch(position);
    }

    #[inline(always)]
    fn visit<T: Total>(&self, position: usize, add: &mut impl FnMut(u32, T)) {
        self.visit_around(position, position + 1, add);
    }
}

impl Windowed for Weighted<'_> {
    #[inline(always)]
    fn visit_around<T: Total>(&self, start: usize, end: usize, add: &mut impl FnMut(u32, T)) {
        self.sides.neighbors(
            start,
            end,
            #[inline(always)]
            |side, place, id| {
                let column = self.marks.map_or(id, |marks| marks.column(side, place, id));
                add(column, T::whole(self.weights[side][place]));
            },
        );
    }
}

/// The window around each of some runs of slots. A position is a place in `spans`.
#[derive(Clone, Copy)]
pub struct Spans<'a, W> {
    pub window: W,
    pub spans: &'a [Slots],
}

impl<W: Windowed> Surroundings for Spans<'_, W> {
    fn width(&self) -> usize {
        self.window.width()
    }

    fn reach(&self) -> u64 {
        self.window.reach()
    }

    fn most(&self) -> u128 {
        self.window.most()
    }

    #[inline(always)]
    fn prefetch(&self, position: usize) {
        cpu::prefetch(self.spans, position);
    }

    #[inline(always)]
    fn prefetch_again(&self, position: usize) {
        if let Some(slots) = self.spans.get(position) {
            self.window.prefetch(slots.range().start);
        }
    }

    #[inline(always)]
    fn visit<T: Total>(&self, position: usize, add: &mut impl FnMut(u32, T)) {
        let slots = self.spans[position].range();
        self.window.visit_around(slots.start, slots.end, add);
    }
}

/// The column of each word under each mark.
pub struct Marks {
    /// The mark of each place on each side.
    of_place: [Vec<usize>; 2],
    count: usize,
    columns: Array<u32>,
    width: usize,
}

impl Marks {
    /// A marked context has the frequency of its word.
    pub fn new(
        window: &Window,
        mark: Mark,
        words: &Vocabulary,
        named: Option<&Strings>,
        job: &Job,
    ) -> Result<(Self, Vocabulary)> {
        let mut labels: Vec<String> = Vec::new();
        let of_place =
            [("L", '-', window.left), ("R", '+', window.right)].map(|(side, sign, size)| {
                let mark_of = |distance| {
                    let label = if mark == Mark::Side {
                        side.to_owned()
                    } else {
                        format!("{sign}{distance}")
                    };
                    labels.extend(Some(label).filter(|label| labels.last() != Some(label)));
                    labels.len() - 1
                };
                (1..=size).map(mark_of).collect()
            });
        ensure!(
            words.len() * labels.len() <= MAX_DISTINCT,
            Limit,
            "marks would make more than {MAX_DISTINCT} contexts, the limit: set max_contexts"
        );

        let (mut names, mut frequencies) =
            (StringsWriter::new(job)?, job.buffer(Access::Sequential));
        for (word, &frequency) in words.words().iter().zip(words.frequencies().verified()) {
            job.check()?;
            for label in &labels {
                names.push(&format!("{label}:{word}"))?;
                frequencies.push(frequency)?;
            }
        }
        let choice = Choice::of_contexts(&names.finish(), &frequencies, named, 0, None, job)?;
        let (columns, width) = (choice.ids.clone(), choice.words.len());
        Ok((
            Self { of_place, count: labels.len(), columns, width },
            choice.into_vocabulary(Lookup::default()),
        ))
    }

    #[inline(always)]
    fn column(&self, side: usize, place: usize, id: u32) -> u32 {
        let column =
            self.columns.verified().get(id as usize * self.count + self.of_place[side][place]);
        column.map_or(self.width as u32, |&column| column)
    }
}
