//! Lua's string patterns, matched with a count of the steps.
//!
//! Lua's own matcher cannot be stopped, and backtracking can keep it busy for hours.

use std::ops::{Range, RangeInclusive};

/// Lua's own limit.
const MAX_CAPTURES: usize = 32;

/// How many captures and quantifiers a match may be inside at once, which bounds the stack.
const MAX_DEPTH: usize = 200;

/// Any number of times.
const ANY: usize = usize::MAX;

/// Why a search has no answer.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Stop {
    /// It has used all the steps that it was allowed.
    OutOfSteps,
    TooDeep,
    /// The pattern is wrong, in Lua's words.
    Malformed(&'static str),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Capture {
    /// It began here, and its `)` is still to come.
    Open(usize),
    Text(Range<usize>),
    /// `()`
    Position(usize),
}

/// One search. Offsets count bytes from 0.
pub(super) struct Matcher<'a> {
    subject: &'a [u8],
    pattern: &'a [u8],
    /// Those of the match that was found.
    pub captures: Vec<Capture>,
    pub steps: usize,
    max_steps: usize,
}

/// Where a match ends, if there is one.
type End = Result<Option<usize>, Stop>;

/// Whether a byte is in the class that `%` and this letter name.
fn is_in_class(byte: u8, letter: u8) -> bool {
    let is_member = match letter.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => matches!(byte, b' ' | 9..=13),
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return byte == letter,
    };
    is_member != letter.is_ascii_uppercase()
}

/// `set` is what stands between the brackets.
fn is_in_set(byte: u8, set: &[u8]) -> bool {
    let is_negated = set.first() == Some(&b'^');
    let mut rest = &set[usize::from(is_negated)..];
    loop {
        let (is_member, length) = match *rest {
            [] => return is_negated,
            [b'%', letter, ..] => (is_in_class(byte, letter), 2),
            [low, b'-', high, ..] => ((low..=high).contains(&byte), 3),
            [only, ..] => (byte == only, 1),
        };
        if is_member {
            return !is_negated;
        }
        rest = &rest[length..];
    }
}

/// `item` is one character, class or set of a pattern.
fn fits(byte: u8, item: &[u8]) -> bool {
    match item {
        [b'.'] => true,
        [b'%', letter] => is_in_class(byte, *letter),
        [b'[', set @ .., b']'] => is_in_set(byte, set),
        _ => item == [byte],
    }
}

/// The character, class or set that a pattern begins with.
fn first_item(pattern: &[u8]) -> Result<&[u8], Stop> {
    let length = match pattern {
        [b'%'] => return Err(Stop::Malformed("malformed pattern (ends with '%')")),
        [b'%', ..] => 2,
        [b'[', rest @ ..] => {
            // The first member may be a `]`.
            let mut at = 1 + usize::from(rest.first() == Some(&b'^'));
            loop {
                let member = pattern.get(at);
                let member = member.ok_or(Stop::Malformed("malformed pattern (missing ']')"))?;
                at += if *member == b'%' { 2 } else { 1 };
                if pattern.get(at) == Some(&b']') {
                    break at + 1;
                }
            }
        }
        _ => 1,
    };
    Ok(&pattern[..length])
}

impl<'a> Matcher<'a> {
    pub(super) fn new(subject: &'a [u8], pattern: &'a [u8], max_steps: usize) -> Matcher<'a> {
        Matcher { subject, pattern, captures: Vec::new(), steps: 0, max_steps }
    }

    /// The first place from `from` on that holds the pattern's very text.
    pub(super) fn find_text(&mut self, from: usize) -> Result<Option<Range<usize>>, Stop> {
        for start in from..=self.subject.len() {
            let length = self.common_length(start, self.pattern)?;
            if length == self.pattern.len() {
                return Ok(Some(start..start + length));
            }
        }
        Ok(None)
    }

    /// The first match from `from` on. With `can_anchor`, a leading `^` ties it to `from`.
    pub(super) fn find(
        &mut self,
        from: usize,
        can_anchor: bool,
    ) -> Result<Option<Range<usize>>, Stop> {
        let anchored = self.pattern.strip_prefix(b"^").filter(|_| can_anchor);
        for start in from..=self.subject.len() {
            if let Some(end) = self.match_at(start, anchored.unwrap_or(self.pattern), 0)? {
                return Ok(Some(start..end));
            }
            if anchored.is_some() {
                break;
            }
        }
        Ok(None)
    }

    fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        self.steps += steps;
        if self.steps > self.max_steps { Err(Stop::OutOfSteps) } else { Ok(()) }
    }

    /// How much of `text` the subject has at `at`.
    fn common_length(&mut self, at: usize, text: &[u8]) -> Result<usize, Stop> {
        let pairs = self.subject[at..].iter().zip(text);
        let length = pairs.take_while(|(own, other)| own == other).count();
        self.spend(1 + length)?;
        Ok(length)
    }

    fn fits_at(&mut self, at: usize, item: &[u8]) -> Result<bool, Stop> {
        self.spend(item.len())?;
        Ok(self.subject.get(at).is_some_and(|&byte| fits(byte, item)))
    }

    fn match_at(&mut self, mut at: usize, mut pattern: &[u8], depth: usize) -> End {
        if depth > MAX_DEPTH {
            return Err(Stop::TooDeep);
        }
        loop {
            self.spend(1)?;
            let (end, rest) = match pattern {
                // Lua reads a pattern only as far as a zero byte.
                [] | [0, ..] => return Ok(Some(at)),
                [b'$'] | [b'$', 0, ..] => return Ok((at == self.subject.len()).then_some(at)),
                [b'(', b')', rest @ ..] => {
                    return self.open(Capture::Position(at), at, rest, depth);
                }
                [b'(', rest @ ..] => return self.open(Capture::Open(at), at, rest, depth),
                [b')', rest @ ..] => return self.close(at, rest, depth),
                [b'%', b'b', open, close, rest @ ..] => (self.balanced(at, *open, *close)?, rest),
                [b'%', b'b', ..] => return Err(Stop::Malformed("unbalanced pattern")),
                [b'%', b'f', rest @ ..] => {
                    if rest.first() != Some(&b'[') {
                        return Err(Stop::Malformed("missing '[' after '%f' in pattern"));
                    }
                    let set = first_item(rest)?;
                    (self.frontier(at, set)?, &rest[set.len()..])
                }
                [b'%', digit @ b'0'..=b'9', rest @ ..] => (self.repetition(at, *digit)?, rest),
                _ => {
                    let item = first_item(pattern)?;
                    match &pattern[item.len()..] {
                        [b'?', rest @ ..] => return self.longest(at, item, 0..=1, rest, depth),
                        [b'*', rest @ ..] => return self.longest(at, item, 0..=ANY, rest, depth),
                        [b'+', rest @ ..] => return self.longest(at, item, 1..=ANY, rest, depth),
                        [b'-', rest @ ..] => return self.shortest(at, item, rest, depth),
                        rest => (self.fits_at(at, item)?.then_some(at + 1), rest),
                    }
                }
            };
            let Some(end) = end else { return Ok(None) };
            at = end;
            pattern = rest;
        }
    }

    /// Takes `item` as many of the allowed `times` as leave a match for `rest`.
    fn longest(
        &mut self,
        at: usize,
        item: &[u8],
        times: RangeInclusive<usize>,
        rest: &[u8],
        depth: usize,
    ) -> End {
        let mut most = 0;
        while most < *times.end() && self.fits_at(at + most, item)? {
            most += 1;
        }
        for count in (*times.start()..=most).rev() {
            if let Some(end) = self.match_at(at + count, rest, depth + 1)? {
                return Ok(Some(end));
            }
        }
        Ok(None)
    }

    /// Takes `item` as few times as leave a match for `rest`.
    fn shortest(&mut self, mut at: usize, item: &[u8], rest: &[u8], depth: usize) -> End {
        loop {
            let end = self.match_at(at, rest, depth + 1)?;
            if end.is_some() || !self.fits_at(at, item)? {
                return Ok(end);
            }
            at += 1;
        }
    }

    fn open(&mut self, capture: Capture, at: usize, rest: &[u8], depth: usize) -> End {
        if self.captures.len() == MAX_CAPTURES {
            return Err(Stop::Malformed("too many captures"));
        }
        self.captures.push(capture);
        let end = self.match_at(at, rest, depth + 1)?;
        if end.is_none() {
            self.captures.pop();
        }
        Ok(end)
    }

    fn close(&mut self, at: usize, rest: &[u8], depth: usize) -> End {
        let innermost = self.captures.iter().enumerate().rev().find_map(|(nth, it)| match it {
            Capture::Open(start) => Some((nth, *start)),
            _ => None,
        });
        let (nth, start) = innermost.ok_or(Stop::Malformed("invalid pattern capture"))?;
        self.captures[nth] = Capture::Text(start..at);
        let end = self.match_at(at, rest, depth + 1)?;
        if end.is_none() {
            self.captures[nth] = Capture::Open(start);
        }
        Ok(end)
    }

    /// `%b()`
    fn balanced(&mut self, at: usize, open: u8, close: u8) -> End {
        if self.subject.get(at) != Some(&open) {
            return Ok(None);
        }
        let mut unclosed = 1;
        for next in at + 1..self.subject.len() {
            self.spend(1)?;
            if self.subject[next] == close {
                unclosed -= 1;
            } else if self.subject[next] == open {
                unclosed += 1;
            }
            if unclosed == 0 {
                return Ok(Some(next + 1));
            }
        }
        Ok(None)
    }

    /// `%f[set]`. A zero byte stands before the subject and after it.
    fn frontier(&mut self, at: usize, set: &[u8]) -> End {
        self.spend(set.len())?;
        let before = self.subject[..at].last().copied().unwrap_or(0);
        let after = self.subject.get(at).copied().unwrap_or(0);
        Ok((!fits(before, set) && fits(after, set)).then_some(at))
    }

    /// `%1`
    fn repetition(&mut self, at: usize, digit: u8) -> End {
        let nth = digit.checked_sub(b'1').map(usize::from);
        let text = match nth.and_then(|nth| self.captures.get(nth)) {
            Some(Capture::Text(range)) => &self.subject[range.clone()],
            Some(Capture::Position(_)) => return Ok(None),
            _ => return Err(Stop::Malformed("invalid capture index")),
        };
        Ok((self.common_length(at, text)? == text.len()).then_some(at + text.len()))
    }
}
