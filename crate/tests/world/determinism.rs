use stateyard::world::{Recipient, Start, World};

fn examples() -> Vec<(String, String)> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../www/examples")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path());
    paths
        .map(|path| (path.file_stem().unwrap().to_str().unwrap().into(), std::fs::read_to_string(path).unwrap()))
        .collect()
}

/// tests/package/world/determinism.test.js compares what this prints with Node and the browsers.
#[test]
fn each_example_repeats_its_run_from_a_snapshot() {
    for (id, scene) in examples() {
        let start = Start { population: (id == "swarm").then_some(2000), ..Start::default() };
        let mut world = World::from_json(&scene, start).unwrap();
        world.send(Recipient::Everyone, "toggle", &[]).unwrap();
        world.tick(15.0).unwrap();
        let saved = world.save().unwrap();
        let [first, second] = [(); 2].map(|()| {
            (world.steps()..1000).for_each(|_| world.step().unwrap());
            let hash = world.hash().unwrap();
            world.restore(&saved).unwrap();
            hash
        });
        assert_eq!(first, second, "{id}");
        println!("hash of {id}: {first:016x}");
    }
}

/// The checksum catches accidents; this is for bytes that were changed and then given a right one.
#[test]
fn a_snapshot_with_any_byte_changed_is_refused_or_runs() {
    let (_, scene) = examples().into_iter().find(|(id, _)| id == "guard").unwrap();
    let mut world = World::from_json(&scene, Start::default()).unwrap();
    world.tick(2.0).unwrap();
    let saved = world.save().unwrap();
    let state_length = saved.len() - world.source().len();
    let mut refused = 0;
    for (at, flip) in (1..state_length).flat_map(|at| [(at, 1), (at, 0x44), (at, 0xff)]) {
        let mut bytes = saved[..saved.len() - 4].to_vec();
        bytes[at] ^= flip;
        bytes.extend(adler2::adler32_slice(&bytes).to_le_bytes());
        match world.restore(&bytes) {
            Ok(_) => drop(world.tick(0.1)),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 100);
}

#[test]
fn a_world_can_be_stepped_on_another_thread_and_read_from_several() {
    let (_, scene) = examples().into_iter().find(|(id, _)| id == "guard").unwrap();
    let [mut here, mut there] = [(); 2].map(|()| World::from_json(&scene, Start::default()).unwrap());
    here.tick(5.0).unwrap();
    let there = std::thread::spawn(move || there.tick(5.0).map(|()| there)).join().unwrap().unwrap();
    std::thread::scope(|threads| assert_eq!(threads.spawn(|| there.hash()).join().unwrap(), here.hash()));
}
