//! A task or an agent with everything private taken out. No I/O.
