use crate::Failure;

/// One request to a model, as the budgets count it. Unless it is settled, the guesses stand.
pub trait Charge: Send {
    /// A guess at what has just been written. It fails once a budget is spent, and the reply must then be stopped.
    fn add_output(&mut self, tokens: u64) -> Result<(), Failure>;

    /// As the server counted.
    fn settle(&mut self, input_tokens: u64, output_tokens: u64);
}
