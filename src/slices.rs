//! How far two slices of bytes agree, found a word at a time.

/// The bytes in a word.
const WORD: usize = size_of::<u64>();

/// How many bytes at the start of `ours` are as in `theirs`, which is no shorter.
#[inline(always)]
pub fn equal_prefix(ours: &[u8], theirs: &[u8]) -> usize {
    let (our_words, _) = ours.as_chunks::<WORD>();
    let (their_words, _) = theirs.as_chunks::<WORD>();

    let mut count = 0;
    for (&our_word, &their_word) in our_words.iter().zip(their_words) {
        let difference = u64::from_le_bytes(our_word) ^ u64::from_le_bytes(their_word);
        if difference != 0 {
            return count + difference.trailing_zeros() as usize / 8;
        }
        count += WORD;
    }

    while count < ours.len() && ours[count] == theirs[count] {
        count += 1;
    }
    count
}

/// How many bytes at the end of two slices are equal.
#[inline(always)]
pub fn equal_suffix(ours: &[u8], theirs: &[u8]) -> usize {
    let (_, our_words) = ours.as_rchunks::<WORD>();
    let (_, their_words) = theirs.as_rchunks::<WORD>();

    let mut count = 0;
    for (&our_word, &their_word) in our_words.iter().rev().zip(their_words.iter().rev()) {
        let difference = u64::from_le_bytes(our_word) ^ u64::from_le_bytes(their_word);
        if difference != 0 {
            return count + difference.leading_zeros() as usize / 8;
        }
        count += WORD;
    }

    let pairs = ours.iter().rev().zip(theirs.iter().rev()).skip(count);
    count + pairs.take_while(|(ours, theirs)| ours == theirs).count()
}
