//! Random graphs, outcomes and finishing orders, with the walk rebuilt from its records at random moments.

use std::collections::BTreeMap;

use lingshu_core::Status;
use lingshu_task::{Driver, Ending, Move, Position, Walk};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

#[derive(Clone, Debug)]
struct Node {
    needs: u16,
    skipped: bool,
    fails: bool,
    tolerated: bool,
    items: Option<(usize, usize)>,
}

fn nodes() -> impl Strategy<Value = Vec<Node>> {
    let rarely = || prop::bool::weighted(0.15);
    let items = prop::option::weighted(0.3, (0..5usize, 1..4usize));
    let node = (any::<u16>(), rarely(), rarely(), rarely(), items)
        .prop_map(|(needs, skipped, fails, tolerated, items)| Node { needs, skipped, fails, tolerated, items });
    prop::collection::vec(node, 1..10)
}

fn needs(nodes: &[Node], node: usize) -> impl Iterator<Item = usize> {
    (0..node).filter(move |other| nodes[node].needs >> other & 1 == 1)
}

fn document(nodes: &[Node]) -> Value {
    let step = |(index, node): (usize, &Node)| {
        json!({
            "id": format!("s{index}"), "skill": "data.set", "with": {"value": 0},
            "needs": needs(nodes, index).map(|need| format!("s{need}")).collect::<Vec<_>>(),
            "when": !node.skipped, "continue_on_error": node.tolerated,
            "for_each": node.items.map(|(count, _)| vec![0; count]), "concurrency": node.items.map(|(_, width)| width),
        })
    };
    let handler = json!({"id": "handler", "skill": "data.set", "with": {"value": "{{ error.step }}"}});
    json!({"name": "t", "steps": nodes.iter().enumerate().map(step).collect::<Vec<_>>(), "on_failure": [handler]})
}

fn number(walk: &Walk, position: Position) -> Option<usize> {
    walk.step(position).id[1..].parse().ok()
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn steps_run_once_after_their_needs_and_the_status_is_true(nodes in nodes(), dice in prop::collection::vec(any::<usize>(), 64)) {
        let document = document(&nodes);
        let mut walk = crate::walk(&document, json!({}));
        let mut records: BTreeMap<Position, Option<Ending>> = BTreeMap::new();
        let (mut running, mut passed, mut failed, mut handled) = (Vec::new(), vec![false; nodes.len()], false, false);
        let mut dice = dice.into_iter().cycle();
        let end = loop {
            let (position, ending) = match walk.next_move() {
                Some(Move::End(end)) => break end,
                Some(Move::Record(position, ending)) => (position, ending),
                Some(Move::Open(position, _)) => {
                    prop_assert!(records.insert(position, None).is_none());
                    continue;
                }
                Some(Move::Call(position)) => {
                    prop_assert!(records.insert(position, None).is_none(), "called twice");
                    running.push(position);
                    let Some(node) = number(&walk, position) else {
                        prop_assert!(failed && running.len() == 1);
                        handled = true;
                        continue;
                    };
                    prop_assert!(!failed && !nodes[node].skipped && needs(&nodes, node).all(|need| passed[need]));
                    let siblings = running.iter().filter(|other| number(&walk, **other) == Some(node)).count();
                    prop_assert!(siblings <= nodes[node].items.map_or(1, |(_, width)| width));
                    continue;
                }
                None => {
                    prop_assert!(!running.is_empty(), "stuck");
                    if dice.next().unwrap() % 3 == 0 {
                        walk = crate::walk(&document, json!({}));
                        records.iter().for_each(|(position, ending)| walk.restore(*position, ending.clone()));
                        walk.reopen().unwrap();
                        prop_assert_eq!(walk.next_move(), None);
                    }
                    let position = running.swap_remove(dice.next().unwrap() % running.len());
                    let fails = number(&walk, position).is_some_and(|node| nodes[node].fails);
                    (position, if fails { Ending::failed("no".into()) } else { Ending::new(Status::Succeeded, None) })
                }
            };
            if let (Some(node), None) = (number(&walk, position), position.item()) {
                passed[node] = !walk.is_redone(position, ending.status);
                failed |= !passed[node];
            }
            records.insert(position, Some(ending.clone()));
            walk.settle(position, ending);
        };
        let really_fails = |node: &Node| node.fails && !node.skipped && node.items.is_none_or(|(count, _)| count > 0);
        let must_fail = nodes.iter().any(|node| really_fails(node) && !node.tolerated);
        prop_assert_eq!(end.status, if must_fail { Status::Failed } else { Status::Succeeded });
        prop_assert_eq!(handled, must_fail);
        prop_assert!(running.is_empty() && records.values().all(Option::is_some));
        if !must_fail {
            prop_assert!(passed.iter().all(|passed| *passed));
            prop_assert_eq!(walk.is_degraded(), nodes.iter().any(really_fails));
        }
    }
}
