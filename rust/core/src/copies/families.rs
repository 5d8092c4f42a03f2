//! From pairs of copies to sets in which all are copies of one text.

use hashbrown::HashMap;

use super::alignment::Aligner;
use super::sketch::Sketch;
use super::text::Texts;
use crate::Result;
use crate::runtime::Job;

/// Families in one piece of work.
const BLOCK: usize = 1 << 8;

/// Disjoint sets of documents. Each points to an earlier member, and the first to itself.
#[derive(Clone)]
pub(super) struct Families(Vec<u32>);

impl Families {
    pub fn new(count: usize) -> Self {
        Self(Vec::from_iter(0..count as u32))
    }

    pub fn first(&mut self, mut document: u32) -> u32 {
        while self.0[document as usize] != document {
            self.0[document as usize] = self.0[self.0[document as usize] as usize];
            document = self.0[document as usize];
        }
        document
    }

    /// Whether the two were apart.
    pub fn join(&mut self, pair: [u32; 2]) -> bool {
        let [a, b] = pair.map(|document| self.first(document));
        self.0[a.max(b) as usize] = a.min(b);
        a != b
    }
}

/// Cuts trees of copies, each given as its pairs, wherever small changes add up to another text.
///
/// The result pairs documents with their centres. A tree's first centre is its shortest text, which
/// the others are likeliest to quote. Going outwards, a text that is no copy of it is a new one.
/// If several copies of one text are, that text leaves its set and becomes their centre.
pub(super) fn around_centres(
    trees: &[&[[u32; 2]]],
    texts: &Texts,
    sketches: &[Sketch],
    job: &Job,
) -> Result<Vec<[u32; 2]>> {
    let cut = |aligner: &mut Aligner, trees: &[&[[u32; 2]]]| {
        let mut copies = Vec::new();
        for &tree in trees {
            if let [pair] = tree {
                copies.push(*pair);
                continue;
            }
            let mut neighbours: HashMap<u32, Vec<u32>> = HashMap::new();
            for (from, to) in tree.iter().flat_map(|&[a, b]| [(a, b), (b, a)]) {
                neighbours.entry(from).or_default().push(to);
            }
            let size = |&document: &u32| (sketches[document as usize].quoted(), document);
            let root = tree.as_flattened().iter().copied().min_by_key(size);
            let mut open = Vec::from_iter(root.map(|root| [root, root]));
            while let Some([centre, document]) = open.pop() {
                let mut further = neighbours.remove(&document).unwrap_or_default();
                further.retain(|next| neighbours.contains_key(next));
                let (first, mut strays) = (open.len(), 0);
                for next in further {
                    job.check()?;
                    let stays = centre == document || aligner.are_copies(texts, [centre, next]);
                    strays += usize::from(!stays);
                    open.push([if stays { centre } else { next }, next]);
                }
                if strays > 1 {
                    open[first..].iter_mut().for_each(|[centre, _]| *centre = document);
                } else if centre != document {
                    copies.push([centre, document]);
                }
            }
        }
        Ok(copies)
    };
    let mut all = Vec::new();
    job.ordered_with(trees.chunks(BLOCK), Aligner::default, cut, |copies| {
        all.extend(copies);
        Ok(())
    })?;
    Ok(all)
}
