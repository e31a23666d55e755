version: v2
modules:
  - path: protos
lint:
  use: [STANDARD, COMMENTS]
  except:
    # A card's name says it all.
    - COMMENT_ENUM_VALUE
breaking:
  use: [FILE]
