//! A shortcut for the usual window, which looks equally far both ways and so gives a symmetric matrix.
//!
//! The commonest words are half of any text, and their rows need not be summed from their positions.
//! Their cells with the other words are in those words' rows, and their cells with each other come
//! from one pass over the stream.

use std::ops::Range;

use super::Cells;
use super::rows::{Counter, Surroundings};
use super::stream::MAX_PAD;
use crate::Result;
use crate::runtime::cpu::{bit_mask, list_set_bits, vectorized};
use crate::runtime::{Job, chunks, lengths_to_starts};
use crate::storage::{Pattern, Rows, SparseWriter};

/// How many words are common. Ids are cut down to bytes, in which this stands for all other words.
const COMMON: usize = 255;
/// In a shorter stream the shortcut costs more than it saves.
const SHORTEST: usize = 1 << 22;
/// How many positions are looked at together, in the fastest cache.
const PIECE: usize = 1 << 12;

/// At `first << 8 | second`, how often the second common word follows the first within the window.
type Pairs = Box<[u32; 1 << 16]>;

/// [`Counter::matrix`] for a flat window of `size` on each side, whose words are their own contexts.
///
/// `None` if the shortcut does not apply or would not pay.
pub fn matrix(
    words: &Counter<impl Surroundings>,
    phrases: &Counter<impl Surroundings>,
    stream: &[u32],
    size: usize,
    job: &Job,
) -> Result<Option<(Pattern, Cells)>> {
    let (height, others) = (words.height(), COMMON..words.height());
    // A wider window would reach across the padding, into the next line.
    if size > MAX_PAD || others.is_empty() || stream.len() < SHORTEST {
        return Ok(None);
    }
    let (largest, most_cells) = words.bounds(Some(phrases))?;
    let room = words.most_cells(0..COMMON);
    // A caller's own vocabulary need not begin with the commonest words.
    let are_common = words.frequency(0..COMMON) > words.frequency(0..height) / 3;
    // The mirrored cells wait outside the budget, at 8 bytes each, so they get an eighth of it.
    let fits = 8 * room <= job.budget().spare() / 8;
    if largest > u32::MAX.into() || !are_common || !fits {
        return Ok(None);
    }

    let pairs = common_pairs(stream, size, job)?;
    let mut matrix = SparseWriter::leaving(COMMON, room, most_cells - room, job)?;
    // For each block of the other rows, its first row and its cells in each common column.
    let mut mirrored = Vec::new();
    let finish = |first, rows| (first as u32, common_columns(&rows), rows);
    words.count(others, finish, |(first, columns, rows)| {
        mirrored.push((first, columns));
        matrix.append(rows)
    })?;
    phrases.count(0..phrases.height(), |_, rows| rows, |rows| matrix.append(rows))?;

    let among_common = |word: usize| {
        let both_ways = |other: usize| pairs[word << 8 | other] + pairs[other << 8 | word];
        Vec::from_iter((0..).zip((0..COMMON).map(both_ways)).filter(|&(_, count)| count > 0))
    };
    let length = |word| {
        let with_others = mirrored.iter().map(|(_, columns)| columns.span(word).len());
        among_common(word).len() + with_others.sum::<usize>()
    };
    let fill = |word, mut columns: &mut [u32], mut values: &mut [u32]| {
        let mut write = |first: u32, new_columns: &[u32], new_values: &[u32]| {
            let room = columns.split_off_mut(..new_columns.len()).expect("counted");
            room.iter_mut().zip(new_columns).for_each(|(room, column)| *room = first + column);
            values.split_off_mut(..new_values.len()).expect("counted").copy_from_slice(new_values);
        };
        let (own_columns, own_values): (Vec<_>, Vec<_>) = among_common(word).into_iter().unzip();
        write(0, &own_columns, &own_values);
        for (first, block) in &mirrored {
            write(*first, &block.columns[block.span(word)], &block.values[block.span(word)]);
        }
    };
    let matrix =
        matrix.finish_after(&Vec::from_iter((0..COMMON).map(length)), fill, height, job)?;
    Ok(Some((matrix.pattern, Cells::U32(matrix.values))))
}

/// The common columns of `rows`, transposed by a counting sort.
fn common_columns(rows: &Rows<u32>) -> Rows<u32> {
    let common_cells = |row| {
        let span = rows.span(row);
        let count = rows.columns[span.clone()].partition_point(|&column| column < COMMON as u32);
        span.start..span.start + count
    };
    let spans = Vec::from_iter((0..rows.ends.len()).map(common_cells));
    let mut next = [0; COMMON];
    for span in &spans {
        rows.columns[span.clone()].iter().for_each(|&column| next[column as usize] += 1);
    }
    let cells = lengths_to_starts(&mut next);
    let (mut columns, mut values) = (vec![0; cells as usize], vec![0; cells as usize]);
    for (row, span) in (0..).zip(spans) {
        for (&column, &value) in rows.columns[span.clone()].iter().zip(&rows.values[span]) {
            let next = &mut next[column as usize];
            (columns[*next as usize], values[*next as usize]) = (row, value);
            *next += 1;
        }
    }
    Rows { ends: next.to_vec(), columns, values }
}

fn common_pairs(stream: &[u32], size: usize, job: &Job) -> Result<Pairs> {
    let none = || -> Pairs { bytemuck::zeroed_box() };
    let in_part = |part: Range<usize>| {
        let (mut pairs, mut places) = (none(), Vec::new());
        for piece in chunks(part, PIECE) {
            add_pairs(&stream[piece.start..], size, &mut pairs, &mut places);
        }
        Ok(pairs)
    };
    let mut all = none();
    job.ordered(chunks(0..stream.len(), 256 * PIECE), in_part, |pairs| {
        all.iter_mut().zip(pairs.iter()).for_each(|(sum, count)| *sum += count);
        Ok(())
    })?;
    Ok(all)
}

/// Adds the pairs of common words that begin in the first [`PIECE`] of `stream`.
fn add_pairs(stream: &[u32], size: usize, pairs: &mut Pairs, places: &mut Vec<u32>) {
    let (mut ids, mut are_common) = ([COMMON as u8; PIECE + 64], [0; PIECE / 64 + 1]);
    vectorized(
        #[inline(always)]
        || {
            for index in 0..ids.len().min(stream.len()) {
                ids[index] = stream[index].min(COMMON as u32) as u8;
            }
            for (mask, block) in are_common.iter_mut().zip(ids.as_chunks().0) {
                *mask = bit_mask(block, |id| id < COMMON as u8);
            }
        },
    );
    let pairs = &mut **pairs;
    // Here `min` and `%` change nothing, but spare the checks of bounds.
    for distance in 1..=size.min(MAX_PAD) {
        // The bit of the word that is `distance` later than each.
        let later = |at: usize| are_common[at] >> distance | are_common[at + 1] << (64 - distance);
        list_set_bits(PIECE / 64, |at| are_common[at] & later(at), places);
        for place in places.iter().map(|&place| place as usize % PIECE) {
            pairs[usize::from(ids[place]) << 8 | usize::from(ids[place + distance])] += 1;
        }
    }
}
