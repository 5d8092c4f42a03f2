//! How support passes from one broader term on to another.

use super::lexicon::Lexicon;
use super::links::{DOUBT, Links};
use super::matrix::{Cell, add_up, build};
use super::rounded::Rounded;
use crate::Result;
use crate::runtime::Job;
use crate::storage::{Sparse, keep_largest};

/// The weight of a second step: *dog* to *animal*. It is above 1 because shares thin out.
const ONWARD: f32 = 2.0;
/// The weight with which a word gets the support of those that are used like it: *creature*.
const SIDEWAYS: f32 = 0.5;
/// The weight with which a term gets the support of those that are stated of the same things.
const KINDRED: f32 = 2.0;
/// How many of its strongest statements each narrower term contributes to that.
const STATEMENTS: usize = 8;
/// The most kindred terms that get a term's support, and the least share of its members they need.
const KIN: usize = 20;
const LEAST_SHARE: f32 = 0.01;
/// A link this strong has been stated about three times.
const FIRM: f32 = 1.2;
/// Added to a head's number of such members, so that a few do not decide.
const FEW_MEMBERS: f32 = 5.0;
/// A phrase that has no more than this share of its head's firm members names only some of them.
const SUBTYPE: f32 = 0.29;
/// The weight with which it gets its head's support, for its share beyond that.
const FULL_FORM: f32 = 5.0;

/// For each term, how much of each other broader term's support it gets.
pub fn inward(
    lexicon: &Lexicon,
    links: &Links,
    similar: &Rounded,
    job: &Job,
) -> Result<Sparse<f32>> {
    let (kinds, terms) = (links.shares.transposed(job)?, lexicon.len());
    let kindred = kindred(lexicon, links, job)?;
    let mut firm_members = vec![0.0; terms];
    for (&kind, &strength) in links.shares.pattern.columns.all()?.iter().zip(links.direct.all()?) {
        firm_members[kind as usize] += f32::from(strength > FIRM);
    }
    let fill = |(): &mut (), term: usize, cells: &mut Vec<Cell>| {
        cells.extend(kinds.row(term)?.cells().map(|(kind, share)| (kind, ONWARD * share)));
        cells.retain(|cell| cell.1 > 0.0);
        if cells.is_empty() {
            return Ok(());
        }
        cells.extend(similar.row(term as u32)?.map(|(other, weight)| (other, SIDEWAYS * weight)));
        cells.extend(kindred.row(term)?.cells().map(|(other, share)| (other, KINDRED * share)));
        if lexicon.phrase(term as u32).is_some() {
            // If most of what is often called a party is also called a political party, that is
            // what the bare word means.
            let head = lexicon.entry(term as u32).head.expect("a phrase has a head");
            let mut also = 0.0;
            for &member in kinds.row(term)?.columns {
                also += f32::from(links.stated([member, head])? > FIRM);
            }
            let share = also / (firm_members[head as usize] + FEW_MEMBERS);
            cells.push((head, FULL_FORM * (share - SUBTYPE).max(0.0)));
        }
        let passes = |&(other, weight): &Cell| {
            weight > 0.0 && other as usize != term && links.totals(other)[1] > 0.0
        };
        cells.retain(passes);
        add_up(cells);
        Ok(())
    };
    build((terms, terms), job, || (), fill)
}

/// The cell (v, p) is the share of the things stated to be a p that are also stated to be a v,
/// unless v is a kind of p.
fn kindred(lexicon: &Lexicon, links: &Links, job: &Job) -> Result<Sparse<f32>> {
    let (terms, direct) = (links.shares.pattern.height(), links.direct.all()?);
    // A term that is said to be many things tells less of any two of them.
    let say = |term: u32| (1.0 + links.totals(term)[0]).sqrt().recip();
    let firmest = |(): &mut (), term: usize, cells: &mut Vec<Cell>| {
        let strengths = &direct[links.shares.pattern.span(term..term + 1)];
        for ((kind, share), &strength) in links.shares.row(term)?.cells().zip(strengths) {
            if share > 0.0 && strength > 0.0 {
                cells.push((kind, strength / (strength + 0.5)));
            }
        }
        keep_largest(cells, STATEMENTS);
        Ok(())
    };
    let kinds = build((terms, terms), job, || (), firmest)?;
    let members = kinds.transposed(job)?;
    let weigh = |kind| Ok(members.row(kind)?.cells().map(|(term, sure)| sure * say(term)).sum());
    let weights = (0..terms).map(weigh).collect::<Result<Vec<f32>>>()?;
    let others = |(): &mut (), kind: usize, cells: &mut Vec<Cell>| {
        if weights[kind] <= 1.0 {
            return Ok(());
        }
        for (member, sure) in members.row(kind)?.cells() {
            let share = sure * say(member) / (weights[kind] + DOUBT);
            let stated = kinds.row(member as usize)?.cells();
            cells.extend(stated.map(|(other, also)| (other, share * also)));
        }
        add_up(cells);
        cells.retain(|&(other, share)| other as usize != kind && share >= LEAST_SHARE);
        keep_largest(cells, KIN);
        // Some dogs are poodles, but that makes no other dog one.
        let kind = kind as u32;
        for (other, share) in cells.iter_mut() {
            let is_below = links.stated([*other, kind])? > links.stated([kind, *other])?
                || lexicon.forms(Some(*other)).any(|form| form == kind);
            *share *= f32::from(!is_below);
        }
        Ok(())
    };
    build((terms, terms), job, || (), others)?.transposed(job)
}
