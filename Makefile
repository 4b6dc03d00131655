VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
GOBUILD = CGO_ENABLED=0 go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)'
STATICCHECK = honnef.co/go/tools/cmd/staticcheck@v0.8.2

# How many generated specs `make soak` tries, and the flags of `make bench`.
SOAK ?= 10000
BENCH ?=

.PHONY: build z3 test lint demo soak bench dist clean

build:
	$(GOBUILD) -o bin/kinduct ./cmd/kinduct

z3:
	@scripts/need z3

test: z3
	go test ./...

lint:
	@test -z "$$(gofmt -l .)" || { echo 'not formatted:'; gofmt -l .; exit 1; }
	go vet ./...
	go run $(STATICCHECK) ./...

demo: build z3
	@scripts/demo bin/kinduct specs

soak: z3
	KINDUCT_SOAK=$(SOAK) go test -timeout 0 -v ./internal/testkit/differential ./internal/testkit/planted
	KINDUCT_SOAK=$(SOAK) go test -timeout 0 -v -run Agrees ./internal/search/liveness ./internal/search/fair

bench: build z3
	go run ./bench $(BENCH)

dist:
	@GOBUILD="$(GOBUILD)" scripts/dist $(VERSION)

clean:
	rm -rf bin dist
