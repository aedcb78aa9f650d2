//! Changes one value of a JSON document. Most changes to its bytes get no further than the parser.

use duelist::world::{Dice, SeededDice, Site};
use libfuzzer_sys::fuzzer_mutate;
use serde_json::{Value, json};

pub(crate) fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut dice = SeededDice::new(seed.into(), 0);
    let mut below = |count: usize| dice.range(Site(0), 0, count as i32 - 1) as usize;
    let document = serde_json::from_slice(&data[..size]).ok().filter(|_| below(4) > 0);
    let changed = document.map(|mut document| {
        change(&mut document, &mut below);
        document.to_string()
    });
    let Some(text) = changed.filter(|text| text.len() <= max_size) else {
        return fuzzer_mutate(data, size, max_size);
    };
    data[..text.len()].copy_from_slice(text.as_bytes());
    text.len()
}

fn change(value: &mut Value, below: &mut impl FnMut(usize) -> usize) {
    const EDGES: [i64; 12] =
        [0, 1, 2, 3, 7, -1, 255, 65_535, 1 << 30, (1 << 31) - 1, -(1 << 31), (1 << 32) - 1];
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            let at = below(fields.len());
            fields.values_mut().skip(at).take(1).for_each(|field| change(field, below));
        }
        Value::Array(items) if !items.is_empty() => match (below(items.len()), below(10)) {
            (at, 0) => drop(items.remove(at)),
            (at, 1) => items.insert(below(items.len()), items[at].clone()),
            (at, _) => change(&mut items[at], below),
        },
        Value::Array(items) => items.push(json!(EDGES[below(EDGES.len())])),
        Value::String(text) => {
            let (size, mut bytes) = (text.len(), text.clone().into_bytes());
            bytes.resize(size + 32, 0);
            let size = fuzzer_mutate(&mut bytes, size, size + 32);
            *text = String::from_utf8_lossy(&bytes[..size]).into();
        }
        Value::Bool(truth) => *truth = !*truth,
        Value::Number(number) if number.is_f64() => {
            *value = json!([0.0, 1e-40, -1e9, 3e38, 1e300][below(5)])
        }
        _ => *value = json!(EDGES[below(EDGES.len())]),
    }
}
