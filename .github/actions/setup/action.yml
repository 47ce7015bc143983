name: Set up
description: Node, and a cache of the Rust tools and dependencies
runs:
  using: composite
  steps:
    - uses: actions/setup-node@v7
      with:
        node-version: 20
        cache: npm
    - uses: actions/cache@v6
      with:
        path: |
          ~/.cache/stateyard
          ~/.cargo/registry
          target
        key: rust-${{ runner.os }}-${{ hashFiles('Cargo.lock', 'scripts/setup.mjs') }}
        restore-keys: rust-${{ runner.os }}-
