.PHONY: run test lint bench eval package

run:
	@scripts/setup.sh run
	cargo run --release --locked

test:
	@scripts/setup.sh test
	cargo test --workspace --locked
	npm test

lint:
	@scripts/setup.sh test
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --locked -- --deny warnings
	npx biome ci
	npx tsc --noEmit

bench: export REGENT_LONG_CAMPAIGN = $(CURDIR)/target/long-campaign
bench:
	@scripts/setup.sh test
	npm ci
	rm -rf target/long-campaign
	cargo bench --workspace --bench speed --locked
	cargo bench --workspace --bench window --locked

package:
	@scripts/setup.sh run
	cargo build --release --workspace --locked
	npx tauri bundle --bundles deb

# For example: make eval MODEL="--provider ollama --model granite3.3:2b --briefing lean"
eval:
	@scripts/setup.sh run
	cargo run --release --locked --package regent-cli -- eval $(MODEL)
