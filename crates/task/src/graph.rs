//! Decisions on a graph of steps, given only what each needs and how each stands.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    Pending,
    Active,
    /// Succeeded, was skipped, or failed with leave to go on.
    Passed,
    Failed,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Decision {
    Start(usize),
    Wait,
    Passed,
    Failed,
}

/// After a failure nothing more starts, but what is active may finish: cutting it short would
/// leave writes uncertain.
pub(crate) fn decide(needs: &[Vec<usize>], states: &[State], section: Range<usize>) -> Decision {
    let any = |wanted| states[section.clone()].contains(&wanted);
    if any(State::Failed) {
        return if any(State::Active) { Decision::Wait } else { Decision::Failed };
    }
    let is_ready =
        |&node: &usize| states[node] == State::Pending && needs[node].iter().all(|&need| states[need] == State::Passed);
    match section.clone().find(is_ready) {
        Some(node) => Decision::Start(node),
        None if any(State::Active) => Decision::Wait,
        None => Decision::Passed,
    }
}

/// For each node, the node through which `start` needs it, if it does.
pub(crate) fn ancestry(needs: &[Vec<usize>], start: usize) -> Vec<Option<usize>> {
    let (mut reached_from, mut frontier) = (vec![None; needs.len()], vec![start]);
    while let Some(node) = frontier.pop() {
        for &need in &needs[node] {
            if reached_from[need].is_none() {
                reached_from[need] = Some(node);
                frontier.push(need);
            }
        }
    }
    reached_from
}

/// One ring for each group of nodes that need each other, as the nodes in the order of need.
pub(crate) fn cycles(needs: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut rings: Vec<Vec<usize>> = Vec::new();
    // A ring must have a node that needs itself or a later one.
    for start in (0..needs.len()).filter(|&node| needs[node].iter().any(|&need| need >= node)) {
        if rings.iter().any(|ring| ring.contains(&start)) {
            continue;
        }
        let reached_from = ancestry(needs, start);
        let back = |&node: &usize| if node == start { None } else { reached_from[node] };
        let mut ring: Vec<usize> = std::iter::successors(reached_from[start], back).collect();
        if !ring.is_empty() {
            ring.reverse();
            rings.push(ring);
        }
    }
    rings
}
