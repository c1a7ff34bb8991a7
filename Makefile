.PHONY: run test lint bench package

run:
	@scripts/setup.sh run
	cargo run --release --locked

test:
	@scripts/setup.sh test
	cargo test --workspace --locked

lint:
	@scripts/setup.sh test
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --locked -- --deny warnings
	npx biome ci
	npx tsc --noEmit

bench:
	@scripts/setup.sh test
	npm ci
	cargo bench --package regent-cli --bench speed --locked
	cargo bench --package regent --bench window --locked

package:
	@scripts/setup.sh run
	cargo build --release --workspace --locked
	npx tauri bundle --bundles deb
