version: v2
clean: true
inputs:
  - directory: ../../protos
    exclude_paths: [../../protos/ginrummy/v1/engine_control.proto]
plugins:
  - local: node_modules/.bin/protoc-gen-es
    out: generated
    opt: target=ts
