//! Golden sequences that share their folder with other files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::job::Job;
use crate::decode::frame_zero;
use crate::encode::Format;
use crate::error::Result;
use crate::options::Options;
use crate::output::clashes::{Claim, check_no_frame_is_shared};
use crate::output::{Sequence, Target};
use crate::plan::Purpose;

/// Refuses goldens that are updated one at a time, if a sequence among them would write or remove
/// another's file.
pub fn check_goldens_are_apart(goldens: &[(&Path, &Options)]) -> Result<()> {
    let mut claims = Vec::new();
    let mut claimants = Vec::new();
    let mut identities = BTreeSet::new();
    for &(path, options) in goldens {
        // A bad name is reported when its turn comes.
        let Ok(target) = Target::new(path, None) else {
            continue;
        };

        // A golden that is named twice is only found right the second time.
        let is_sequence = target.format == Format::PngSequence;
        if identities.insert((is_sequence, target.identity())) {
            let is_golden = true;
            claims.push(Claim::of_target(&target, is_golden));
            claimants.push((path, options));
        }
    }

    let mut lengths = vec![None; claims.len()];
    check_no_frame_is_shared(&claims, &mut |index| {
        if let Some(length) = lengths[index] {
            return Ok(length);
        }

        let (path, options) = claimants[index];
        // Options that make no plan write nothing, and are reported when their turn comes.
        let length = frames_of(path, options).unwrap_or(1);
        lengths[index] = Some(length);
        Ok(length)
    })
}

fn frames_of(golden: &Path, options: &Options) -> Result<u64> {
    let mut job = Job::default();
    let options = job.options_for(options, &golden.into())?;
    Ok(job.plan(&options, Purpose::Pictures)?.picture_count())
}

/// Frame 0 of the sequence that a name stands for, which has the recipe. None if it is not there.
pub fn first_frame_of(golden: &Path) -> Option<PathBuf> {
    frame_zero(&Sequence::named_by(golden)?)
}
