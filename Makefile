# `make VERB lab=3` calls `kubelab VERB 3`. Values reach it through the environment, so that text stays text.
.DEFAULT_GOAL := help
MAKEFLAGS += --no-print-directory
BIN := .venv/bin
KUBELAB := @KUBELAB_VIA=make KUBELAB_PROVIDER="$${provider:-$${KUBELAB_PROVIDER:-}}" $(BIN)/kubelab

VALUES := lab learner provider lang labs key value cmd file from out roster name data
$(foreach each,$(VALUES),$(eval override $(each) := $$(value $(each))))
export $(VALUES)
LAB := $${lab:+"$$lab"}
COURSE := $${labs:+--labs="$$labs"}
MINE := $(COURSE) $${lang:+--lang="$$lang"}

VERBS := setup demo list start brief check watch answer hint solution debrief play top reset stop clean doctor \
	kubectl ssh shell web serve env submit grade validate new inspect help
.PHONY: $(VERBS) test test-kind bench soak
$(VERBS): .venv/.ready

help: ; $(KUBELAB) --help
setup demo doctor env: ; $(KUBELAB) $@
list stop clean shell web top: ; $(KUBELAB) $@ $(MINE) $(args)
brief check hint solution debrief play reset: ; $(KUBELAB) $@ $(LAB) $(MINE) $(args)
start: ; $(KUBELAB) start $(LAB) $(MINE) $${learner:+--learner="$$learner"} $(args)
watch: ; $(KUBELAB) check --watch $(LAB) $(MINE)
answer: ; $(KUBELAB) answer $(MINE) $${lab:+--lab="$$lab"} -- $${key:+"$$key"} $${value:+"$$value"}
kubectl inspect: ; $(KUBELAB) $@ $(args)
ssh: ; $(KUBELAB) ssh -- $${cmd:+"$$cmd"}
submit: ; $(KUBELAB) submit $(MINE) $${file:+--output="$$file"} $${learner:+--learner="$$learner"}
grade: ; $(KUBELAB) grade $${from:+"$$from"} $${out:+--out="$$out"} $${roster:+--roster="$$roster"} $(COURSE) $(args)
serve: ; $(KUBELAB) serve $${roster:+--roster="$$roster"} $${data:+--data="$$data"} $(COURSE) $(args)
validate: ; $(KUBELAB) validate $(LAB) $(COURSE) $(args)
new: ; $(KUBELAB) new $${name:+"$$name"} $(COURSE)

test: .venv/.ready-to-test
	$(BIN)/kubelab setup --provider=vm
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy --package kubelab --exclude /labs/
	$(BIN)/mypy labs/*/test_*.py
	for start in labs/*/start.py; do $(BIN)/mypy "$$start" || exit; done
	$(BIN)/pytest $(args)

test-kind: .venv/.ready-to-test
	$(BIN)/python tools/engine/with_engine.py $(BIN)/pytest tests/kind $(args)

bench soak: .venv/.ready-to-test
	$(BIN)/python tools/measure/$@.py $(args)

.venv/.ready: pyproject.toml tools/system-packages
	@tools/system-packages
	@[ -x $(BIN)/pip ] && [ -n "$$(PYTHON=$(BIN)/python tools/system-packages --python)" ] || \
		"$$(tools/system-packages --python)" -m venv --clear .venv
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.ready-to-test: .venv/.ready
	@tools/system-packages --test
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@
