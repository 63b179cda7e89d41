//! Each case holds for passages in memory and for those on disk.

use std::path::Path;
use std::sync::Arc;

use lingshu_core::Id;
use lingshu_knowledge::{Index, Match, Meaning, Query, Vector, cut, rank};

const PASSAGES: [&str; 10] = [
    "离心泵 XJ-200/b 的轴承每三个月加一次润滑脂。",
    "XJ-300 型空压机出口压力为 3.14 MPa，库存 200 台。",
    "员工出差的住宿费每晚不得超过四百元，报销须在一周内办理。",
    "张伟养了一只猫，他每天喝很多水。",
    "The IT department resets passwords on weekdays. Send an e-mail first.",
    "ＡＢＣ１２３ 是旧的编号，现已停用。今天起改用新的设\n备台账。",
    "Café opening hours are posted at the door.",
    "サーバーを再起動してください",
    "请拨打 138-0013-8000 联系值班室。",
    "title:(budget OR plan) is how the old system was searched.",
];

fn numbered(texts: &[impl ToString], first: i64) -> Vec<(Id, String)> {
    (first..).map(Id).zip(texts.iter().map(ToString::to_string)).collect()
}

fn index(folder: &Path, passages: &[(Id, String)], is_sealed: bool) -> Arc<Index> {
    let (index, _) = Index::open(folder.join("index"), Vec::new());
    index.change(passages, Vec::new());
    if is_sealed {
        index.seal().unwrap();
    }
    Arc::new(index)
}

fn ids(matches: Vec<Match>) -> Vec<i64> {
    assert!(matches.iter().all(|found| (0.0..=1.0).contains(&found.score)), "{matches:?}");
    matches.iter().map(|found| found.passage.0).collect()
}

fn find(index: &Arc<Index>, query: &str) -> Vec<i64> {
    ids(rank(std::slice::from_ref(index), &Query::new(query), None, 5).unwrap())
}

fn each_way(check: impl Fn(&Arc<Index>)) {
    for is_sealed in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        check(&index(folder.path(), &numbered(&PASSAGES, 0), is_sealed));
        assert_eq!(folder.path().join("index").exists(), is_sealed);
    }
}

#[test]
fn words_numbers_and_questions_find_their_passage() {
    let cases = [
        (0, "泵|轴承|xj200|XJ-200|XJ 200|xj200b|ＸＪ－２００／ｂ|200/B|泵的轴承多久加一次油？|XJ‑200"),
        (1, "xj300|空压机|3.14|压力是多少"),
        (2, "出差住酒店一晚最多能报销多少钱？|报销|住宿"),
        (3, "猫|水|张伟|我的猫叫什么"),
        (4, "IT|password|resetting|email|How do I reset my password?"),
        (5, "abc123|ABC-123|设备"),
        (6, "cafe|CAFÉ"),
        (7, "サーバー|ｻｰﾊﾞｰ"),
        (8, "13800138000|138-0013-8000"),
        (9, "title:(budget OR|\"budget|-budget*|+plan^2 AND ["),
    ];
    each_way(|index| {
        for (passage, query) in cases.iter().flat_map(|(at, queries)| queries.split('|').map(move |query| (at, query)))
        {
            assert_eq!(find(index, query).first(), Some(passage), "{query}");
        }
    });
}

#[test]
fn a_number_is_found_with_or_without_its_commas() {
    let passages = ["It costs 1,200 yuan.", "库存1200台", "2,500,000.75 in all", "rows 7,45 and 2024,300"];
    let folder = tempfile::tempdir().unwrap();
    let index = index(folder.path(), &numbered(&passages, 0), false);
    let cases: [(&str, &[i64]); 6] =
        [("1200", &[0, 1]), ("1,200", &[0, 1]), ("2500000.75", &[2]), ("300", &[3]), ("745", &[]), ("2024300", &[])];
    for (query, expected) in cases {
        let mut found = find(&index, query);
        found.sort_unstable();
        assert_eq!(found, expected, "{query}");
    }
}

#[test]
fn stop_words_and_stray_characters_find_nothing() {
    let queries =
        ["", "？！", "的", "你好", "好的，谢谢", "what is it", "明天天气怎么样", "量子纠缠", "QT-200", "314", "*"];
    each_way(|index| queries.iter().for_each(|query| assert_eq!(find(index, query), [0; 0], "{query}")));
}

#[test]
fn a_small_corpus_is_not_favoured_or_drowned_beside_a_large_one() {
    let (large, small) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut many = Vec::from_iter((0..200).map(|number| format!("第{number}号设备运行正常")));
    many.push("冷却塔的风机皮带断裂".to_owned());
    let few = ["设备很多", "冷却塔设备的清洗周期"];
    let both = [index(large.path(), &numbered(&many, 0), true), index(small.path(), &numbered(&few, 1000), false)];
    let found = |query| ids(rank(&both, &Query::new(query), None, 2).unwrap());
    assert_eq!(found("冷却塔设备的风机皮带"), [200, 1001]);
    assert_eq!(found("冷却塔清洗"), [1001, 200]);
}

#[test]
fn removed_passages_are_gone_at_once_and_after_sealing() {
    each_way(|index| {
        index.change(&numbered(&["新的轴承"], 100), vec![Id(0)]);
        assert_eq!(find(index, "轴承"), [100]);
    });
    let folder = tempfile::tempdir().unwrap();
    let index = index(folder.path(), &numbered(&PASSAGES, 0), true);
    index.change(&numbered(&["新的轴承"], 100), vec![Id(0)]);
    index.seal().unwrap();
    assert_eq!((find(&index, "轴承"), find(&index, "猫")), (vec![100], vec![3]));
}

#[test]
fn opening_keeps_what_is_still_true_and_nothing_of_a_damaged_index() {
    let folder = tempfile::tempdir().unwrap();
    let (path, wanted) = (folder.path().join("index"), vec![Id(1), Id(3), Id(50)]);
    drop(index(folder.path(), &numbered(&PASSAGES, 0), true));
    let (stale, missing) = Index::open(path.clone(), wanted.clone());
    assert_eq!((missing, find(&Arc::new(stale), "XJ-200")), (vec![Id(50)], vec![1]));

    for ending in ["idx", "term", "fast", "fieldnorm", "json"] {
        for is_cut in [false, true] {
            drop(index(folder.path(), &numbered(&PASSAGES, 0), true));
            let files = std::fs::read_dir(&path).unwrap().map(|entry| entry.unwrap().path());
            for file in files.filter(|file| file.extension().is_some_and(|other| other == ending)) {
                let mut bytes = std::fs::read(&file).unwrap();
                if is_cut {
                    bytes.truncate(3)
                } else {
                    bytes[0] ^= 0xff
                }
                std::fs::write(file, bytes).unwrap();
            }
            assert_eq!(Index::open(path.clone(), wanted.clone()).1, wanted, "{ending}");
        }
    }
}

#[test]
fn the_threshold_is_for_meaning_alone() {
    let vector = |numbers: [f32; 2]| Vector::new(&numbers).unwrap();
    each_way(|index| {
        let vectors = [(0, [-1.0, 0.0]), (2, [1.0, 0.1]), (3, [0.1, 1.0])];
        index.set_model("m", vectors.map(|(id, numbers)| (Id(id), vector(numbers))).into());
        let found = |query, threshold| {
            let meaning = Meaning { vector: vector([1.0, 0.0]).into(), threshold };
            ids(rank(std::slice::from_ref(index), &Query::new(query), Some(&meaning), 5).unwrap())
        };
        assert_eq!(found("轴承", 0.2), [0, 2]);
        assert_eq!(found("空压机", 0.2), [1, 2], "it has no vector yet");
        assert_eq!(found("hotel", 0.05), [2, 3]);
        assert_eq!(found("hotel", 1.0), [0; 0]);
    });
}

#[test]
fn a_vector_keeps_its_direction_in_a_byte_a_dimension() {
    let wave = |step: f32| Vec::from_iter((0..1000).map(|at| (at as f32 * step).sin() / (1 + at % 7) as f32));
    let (a, b) = (wave(0.37), wave(0.372));
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let read = Vector::from_bytes(&Vector::new(&a).unwrap().to_bytes()).unwrap();
    let exact = dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt();
    assert!((read.cosines()(&Vector::new(&b).unwrap()) - exact).abs() < 0.002);
    assert!([&[][..], &[0.0], &[1.0, f32::NAN], &[f32::INFINITY]].into_iter().all(|bad| Vector::new(bad).is_none()));
}

#[test]
fn passages_are_cut_at_sentences_and_overlap() {
    let text = String::from_iter((0..100).map(|number| format!("这是第{number:02}句话，共有十五个字。")));
    let passages = cut(&text, 100, 30);
    assert!(passages.iter().all(|passage| passage.chars().count() <= 100 && passage.ends_with('。')), "{passages:?}");
    assert!(passages.windows(2).all(|two| two[0].contains(two[1].split('，').next().unwrap())));
    assert!(text.split('。').all(|sentence| passages.iter().any(|passage| passage.contains(sentence))));
    let (endless, sparse) = ("字".repeat(50_050), format!("{0}甲{0}乙{0}", " ".repeat(5000)));
    assert_eq!(cut(&endless, 100, 0).concat(), endless);
    assert_eq!(cut(&sparse, 100, 30), ["甲", "乙"]);
    assert!(cut(" \n ", 100, 30).is_empty());
}
