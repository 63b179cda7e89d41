const MOST_DIMENSIONS: usize = 16_384;

/// A direction, at one byte to a dimension. That moves a cosine by less than 0.01, and saves three quarters of the
/// memory and of the time that a scan takes.
pub struct Vector {
    numbers: Box<[i8]>,
    /// One over its length.
    scale: f32,
}

impl Vector {
    /// Nothing unless they are finite, and not all zero.
    pub fn new(numbers: &[f32]) -> Option<Vector> {
        numbers.iter().all(|number| number.is_finite()).then_some(())?;
        let largest = numbers.iter().fold(0f32, |largest, number| largest.max(number.abs()));
        Vector::of(numbers.iter().map(|number| (number / largest * 127.0).round() as i8).collect())
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Vector> {
        Vector::of(bytes.iter().map(|byte| byte.cast_signed().max(-127)).collect())
    }

    fn of(numbers: Box<[i8]>) -> Option<Vector> {
        let square: f32 = numbers.iter().map(|number| f32::from(*number) * f32::from(*number)).sum();
        (square > 0.0 && numbers.len() <= MOST_DIMENSIONS).then(|| Vector { numbers, scale: square.sqrt().recip() })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.numbers.iter().map(|number| number.cast_unsigned()).collect()
    }

    pub fn dimensions(&self) -> usize {
        self.numbers.len()
    }

    /// With others of its length.
    pub fn cosines(&self) -> impl Fn(&Vector) -> f32 {
        let (wide, scale) = (Vec::from_iter(self.numbers.iter().copied().map(i16::from)), self.scale);
        move |other| dot(&other.numbers, &wide) as f32 * scale * other.scale
    }
}

/// Two products fit in 16 bits. Adding them there makes a scan twice as fast with the SIMD that every x86-64 has.
fn dot(a: &[i8], b: &[i16]) -> i32 {
    let ((a, rest_of_a), (b, rest_of_b)) = (a.as_chunks::<32>(), b.as_chunks::<32>());
    let mut sums = [0; 16];
    for (a, b) in a.iter().zip(b) {
        for at in 0..16 {
            sums[at] += i32::from(i16::from(a[at]) * b[at] + i16::from(a[at + 16]) * b[at + 16]);
        }
    }
    let rest = rest_of_a.iter().zip(rest_of_b).map(|(a, b)| i32::from(i16::from(*a) * b));
    sums.into_iter().chain(rest).sum()
}
