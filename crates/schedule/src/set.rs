//! A set of the numbers 0 to 63, in one word.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Set(u64);

impl Set {
    pub const MONTHS: Set = Set::range(1, 12);
    /// Weekdays count from Monday, which is 1.
    pub const WEEK: Set = Set::range(1, 7);
    pub const MONDAY_TO_FRIDAY: Set = Set::range(1, 5);
    pub const WEEKEND: Set = Set::range(6, 7);
    pub const HOURS: Set = Set::range(0, 23);
    pub const SIXTY: Set = Set::range(0, 59);

    pub const fn range(first: u8, last: u8) -> Set {
        Set(u64::MAX << first & u64::MAX >> (63 - last))
    }

    pub const fn of(value: u8) -> Set {
        Set(1 << value)
    }

    pub fn contains(self, value: u8) -> bool {
        self.0 >> value & 1 == 1
    }

    pub fn union(self, other: Set) -> Set {
        Set(self.0 | other.0)
    }

    pub fn overlaps(self, other: Set) -> bool {
        self.0 & other.0 != 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The members that are `first` or greater, rising.
    pub fn iter_from(self, first: u8) -> impl Iterator<Item = u8> {
        let mut rest = self.0 & u64::MAX.checked_shl(first.into()).unwrap_or(0);
        std::iter::from_fn(move || {
            let lowest = (rest != 0).then(|| rest.trailing_zeros() as u8)?;
            rest &= rest - 1;
            Some(lowest)
        })
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        self.iter_from(0)
    }
}

impl FromIterator<u8> for Set {
    fn from_iter<I: IntoIterator<Item = u8>>(values: I) -> Set {
        values.into_iter().map(Set::of).fold(Set::default(), Set::union)
    }
}
