//! Cutting text into passages, and finding them again by their words and their meaning.
