openapi: 3.1.0
info:
  title: Wordboard
  version: 1.0.0
  summary: A stateless engine for the word games Excelsior and WordMove.
  description: |
    Send a state and a move; get back the next state, its words and its score. The service stores nothing.
    The same request always gets the same body (only `new` without a seed differs), so retry and undo are free.

    Answers may gain fields and error codes in any release: ignore those that you do not know. Requests are
    strict, and an unknown field is refused. A body is read as JSON whatever its `Content-Type`, and may have
    256 KiB. Every answer has CORS headers and an `X-Request-Id`.
servers:
  - url: /
security: []
tags:
  - {name: excelsior, description: Slide 18 beads until every one is part of a word.}
  - {name: wordmove, description: "Move letters into words that cross, before the board fills."}
  - {name: catalogue, description: The games and the dictionaries.}
  - {name: service, description: For operators and tools.}

paths:
  /v1/excelsior/new:
    post:
      tags: [excelsior]
      operationId: excelsiorNew
      summary: Deal a game
      description: The same seed and dictionary always give the same deal. The body may be empty.
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewRequest"}
            examples: {demo: {$ref: "#/components/examples/ExcelsiorNewRequest"}}
      responses:
        "200":
          description: The position.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ExcelsiorPosition"}
              examples: {demo: {$ref: "#/components/examples/ExcelsiorNewAnswer"}}
          links:
            FirstMove: {$ref: "#/components/links/ExcelsiorFirstMove"}
            ListMoves: {$ref: "#/components/links/ExcelsiorListMoves"}
            AskForSuggestions: {$ref: "#/components/links/ExcelsiorAskForSuggestions"}
            AskForHint: {$ref: "#/components/links/ExcelsiorAskForHint"}
        "400": {$ref: "#/components/responses/Malformed"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /v1/excelsior/move:
    post:
      tags: [excelsior]
      operationId: excelsiorMove
      summary: Play a move
      description: Gives the next position, and the events that lead to it.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ExcelsiorMoveRequest"}
            examples: {demo: {$ref: "#/components/examples/ExcelsiorMoveRequest"}}
      responses:
        "200":
          description: The next position, with its events.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ExcelsiorTurn"}
              examples: {demo: {$ref: "#/components/examples/ExcelsiorMoveAnswer"}}
          links:
            MoveBack: {$ref: "#/components/links/ExcelsiorMoveBack"}
            ListMoves: {$ref: "#/components/links/ExcelsiorListMoves"}
            Evaluate: {$ref: "#/components/links/ExcelsiorEvaluate"}
        "400": {$ref: "#/components/responses/Malformed"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /v1/excelsior/evaluate:
    post:
      tags: [excelsior]
      operationId: excelsiorEvaluate
      summary: Find the words and points of a state
      description: Takes any board made of some of the 18 beads. The other calls need all 18.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ExcelsiorEvaluateRequest"}
            examples: {demo: {$ref: "#/components/examples/ExcelsiorEvaluateRequest"}}
      responses:
        "200":
          description: The position.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ExcelsiorPosition"}
              examples: {demo: {$ref: "#/components/examples/ExcelsiorEvaluateAnswer"}}
        "400": {$ref: "#/components/responses/Malformed"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /v1/excelsior/legal-moves:
    post:
      tags: [excelsior]
      operationId: excelsiorLegalMoves
      summary: List the legal moves
      description: Every legal move once, each usable as it is. With `from`, only those that move that letter.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ExcelsiorLegalMovesRequest"}
            examples: {demo: {$ref: "#/components/examples/ExcelsiorLegalMovesRequest"}}
      responses:
        "200":
          description: The moves; none once the game is over.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ExcelsiorLegalMoves"}
              examples: {demo: {$ref: "#/components/examples/ExcelsiorLegalMovesAnswer"}}
          links:
            PlayListedMove: {$ref: "#/components/links/ExcelsiorPlayListedMove"}
            PreviewListedMove: {$ref: "#/components/links/ExcelsiorPreviewListedMove"}
        "400": {$ref: "#/components/responses/Malformed"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /v1/excelsior/preview:
    post:
      tags: [excelsior]
      operationId: excelsiorPreview
      summary: Try many moves from one state
      description: Each move is tried from the same state. A move that the game refuses gives an `error` in its place.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ExcelsiorPreviewRequest"}
            examples: {demo: {$ref: "#/components/examples/ExcelsiorPreviewRequest"}}
      responses:
        "200":
          description: A result for each move, in order.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ExcelsiorPreview"}
              examples: {demo: {$ref: "#/components/examples/ExcelsiorPreviewAnswer"}}
        "400": {$ref: "#/components/responses/Malformed"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /v1/excelsior/replay:
    post:
      tags: [excelsior]
      operationId: excelsiorReplay
      summary: Check a record
      description: Deals from the seed, plays the moves and gives the last position. The body may have 4 MiB.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ExcelsiorRecord"}
            examples: {demo: {$ref: "#/components/examples/ExcelsiorReplayRequest"}}
      responses:
        "200":
          description: The position.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ExcelsiorPosition"}
              examples: {demo: {$ref: "#/components/examples/ExcelsiorReplayAnswer"}}
          links:
            ListMoves: {$ref: "#/components/links/ExcelsiorListMoves"}
        "400": {$ref: "#/components/responses/Malformed"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /v1/excelsior/suggest:
    post:
      tags: [excelsior]
      operationId: excelsiorSuggest
      summary: Suggest words to make next
      description: >-
        The shortest lines that light more beads, if there are any of up to 7 steps. Those that light the most come
        first, then those worth the most. No two make the same words. It ignores `seed`, and works with hints turned off.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ExcelsiorSuggestRequest"}
            examples: {demo: {$ref: "#/components/examples/ExcelsiorSuggestRequest"}}
      responses:
        "200":
          description: The suggestions.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ExcelsiorSuggestions"}
              examples: {demo: {$ref: "#/components/examples/ExcelsiorSuggestAnswer"}}
          links:
            FollowSuggestion: {$ref: "#/components/links/ExcelsiorFollowSuggestion"}
        "400": {$ref: "#/components/responses/Malformed"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /v1/excelsior/hint:
    post:
      tags: [excelsior]
      operationId: excelsiorHint
      summary: Search for a good line of play
      description: Send the rest of a hint back as `line`, and it is replaced only by a strictly better one.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ExcelsiorHintRequest"}
            examples: {demo: {$ref: "#/components/examples/ExcelsiorHintRequest"}}
      responses:
        "200":
          description: The best line found.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ExcelsiorHint"}
              examples: {demo: {$ref: "#/components/examples/ExcelsiorHintAnswer"}}
          links:
            FollowHint: {$ref: "#/components/links/ExcelsiorFollowHint"}
        "400": {$ref: "#/components/responses/Malformed"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /v1/wordmove/new:
    post:
      tags: [wordmove]
      operationId: wordmoveNew
      summary: Deal a game
      description: The same seed and dictionary always give the same deal. The body may be empty.
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewRequest"}
            examples: {demo: {$ref: "#/components/examples/WordMoveNewRequest"}}
      responses:
        "200":
          description: The position.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/WordMovePosition"}
              examples: {demo: {$ref: "#/components/examples/WordMoveNewAnswer"}}
          links:
            FirstMove: {$ref: "#/components/links/WordMoveFirstMove"}
            ListMoves: {$ref: "#/components/links/WordMoveListMoves"}
            AskForSuggestions: {$ref: "#/components/links/WordMoveAskForSuggestions"}
            AskForHint: {$ref: "#/components/links/WordMoveAskForHint"}
        "400": {$ref: "#/components/responses/Malformed"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /v1/wordmove/move:
    post:
      tags: [wordmove]
      operationId: wordmoveMove
      summary: Play a move
      description: Gives the next position, and the events that lead to it.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/WordMoveMoveRequest"}
            examples: {demo: {$ref: "#/components/examples/WordMoveMoveRequest"}}
      responses:
        "200":
          description: The next position, with its events.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/WordMoveTurn"}
              examples: {demo: {$ref: "#/components/examples/WordMoveMoveAnswer"}}
          links:
            MoveBack: {$ref: "#/components/links/WordMoveMoveBack"}
            ListMoves: {$ref: "#/components/links/WordMoveListMoves"}
            Evaluate: {$ref: "#/components/links/WordMoveEvaluate"}
        "400": {$ref: "#/components/responses/Malformed"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /v1/wordmove/evaluate:
    post:
      tags: [wordmove]
      operationId: wordmoveEvaluate
      summary: Find the words and points of a state
      description: A bare board has every run marked, so a typed board shows its words.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/WordMoveEvaluateRequest"}
            examples: {demo: {$ref: "#/components/examples/WordMoveEvaluateRequest"}}
      responses:
        "200":
          description: The position.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/WordMovePosition"}
              examples: {demo: {$ref: "#/components/examples/WordMoveEvaluateAnswer"}}
        "400": {$ref: "#/components/responses/Malformed"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /v1/wordmove/legal-moves:
    post:
      tags: [wordmove]
      operationId: wordmoveLegalMoves
      summary: List the legal moves
      description: Every legal move once, each usable as it is. With `from`, only those that move that letter.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/WordMoveLegalMovesRequest"}
            examples: {demo: {$ref: "#/components/examples/WordMoveLegalMovesRequest"}}
      responses:
        "200":
          description: The moves; none once the game is over.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/WordMoveLegalMoves"}
              examples: {demo: {$ref: "#/components/examples/WordMoveLegalMovesAnswer"}}
          links:
            PlayListedMove: {$ref: "#/components/links/WordMovePlayListedMove"}
            PreviewListedMove: {$ref: "#/components/links/WordMovePreviewListedMove"}
        "400": {$ref: "#/components/responses/Malformed"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /v1/wordmove/preview:
    post:
      tags: [wordmove]
      operationId: wordmovePreview
      summary: Try many moves from one state
      description: Each move is tried from the same state. A move that the game refuses gives an `error` in its place.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/WordMovePreviewRequest"}
            examples: {demo: {$ref: "#/components/examples/WordMovePreviewRequest"}}
      responses:
        "200":
          description: A result for each move, in order.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/WordMovePreview"}
              examples: {demo: {$ref: "#/components/examples/WordMovePreviewAnswer"}}
        "400": {$ref: "#/components/responses/Malformed"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /v1/wordmove/replay:
    post:
      tags: [wordmove]
      operationId: wordmoveReplay
      summary: Check a record
      description: Deals from the seed, plays the moves and gives the last position. The body may have 4 MiB.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/WordMoveRecord"}
            examples: {demo: {$ref: "#/components/examples/WordMoveReplayRequest"}}
      responses:
        "200":
          description: The position.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/WordMovePosition"}
              examples: {demo: {$ref: "#/components/examples/WordMoveReplayAnswer"}}
          links:
            ListMoves: {$ref: "#/components/links/WordMoveListMoves"}
        "400": {$ref: "#/components/responses/Malformed"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /v1/wordmove/suggest:
    post:
      tags: [wordmove]
      operationId: wordmoveSuggest
      summary: Suggest words to make next
      description: >-
        Single moves and marks that raise `points`, the highest first. None brings new letters, and none is missed
        but for `limit`. No two make the same words. It ignores `seed`, and works with hints turned off.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/WordMoveSuggestRequest"}
            examples: {demo: {$ref: "#/components/examples/WordMoveSuggestRequest"}}
      responses:
        "200":
          description: The suggestions.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/WordMoveSuggestions"}
              examples: {demo: {$ref: "#/components/examples/WordMoveSuggestAnswer"}}
          links:
            FollowSuggestion: {$ref: "#/components/links/WordMoveFollowSuggestion"}
        "400": {$ref: "#/components/responses/Malformed"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /v1/wordmove/hint:
    post:
      tags: [wordmove]
      operationId: wordmoveHint
      summary: Search for a good line of play
      description: The line does not depend on `seed`, and stops no later than the first action that involves chance.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/WordMoveHintRequest"}
            examples: {demo: {$ref: "#/components/examples/WordMoveHintRequest"}}
      responses:
        "200":
          description: The best line found.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/WordMoveHint"}
              examples: {demo: {$ref: "#/components/examples/WordMoveHintAnswer"}}
          links:
            FollowHint: {$ref: "#/components/links/WordMoveFollowHint"}
        "400": {$ref: "#/components/responses/Malformed"}
        "409": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /v1/games:
    get:
      tags: [catalogue]
      operationId: listGames
      summary: Describe the games
      responses:
        "200":
          description: Each game's geometry, rules version, points table and limits.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/GameList"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /v1/dictionaries:
    get:
      tags: [catalogue]
      operationId: listDictionaries
      summary: Describe the dictionaries
      responses:
        "200":
          description: The bundled dictionaries, then the operator's own.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/DictionaryList"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /v1/dictionaries/{id}/words:
    get:
      tags: [catalogue]
      operationId: listWords
      summary: Download a dictionary
      parameters:
        - $ref: "#/components/parameters/DictionaryId"
      responses:
        "200":
          description: The text that `sha256` is taken over. That checksum is also its `ETag`.
          content:
            text/plain:
              schema: {type: string}
        "304": {description: "`If-None-Match` held the checksum."}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /v1/dictionaries/{id}/words/{word}:
    get:
      tags: [catalogue]
      operationId: lookUpWord
      summary: Look up a word
      parameters:
        - $ref: "#/components/parameters/DictionaryId"
        - name: word
          in: path
          required: true
          schema: {type: string, minLength: 1, maxLength: 128}
          example: coss
      responses:
        "200":
          description: The word in upper case, and whether the dictionary holds it.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Lookup"}
              example:
                word: "COSS"
                valid: true
        "400": {$ref: "#/components/responses/Malformed"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /healthz:
    get:
      tags: [service]
      operationId: health
      summary: Liveness
      responses:
        "200":
          description: A worker answers.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Health"}
              example:
                status: "ok"
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /readyz:
    get:
      tags: [service]
      operationId: readiness
      summary: Readiness
      responses:
        "200":
          description: The dictionaries are loaded and a worker answers.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Health"}
              example:
                status: "ok"
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /metrics:
    get:
      tags: [service]
      operationId: metrics
      summary: Prometheus metrics
      responses:
        "200":
          description: Totals over all workers. A proxy in front may hide this path.
          content:
            text/plain:
              schema: {type: string}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /openapi.json:
    get:
      tags: [service]
      operationId: contract
      summary: This contract
      responses:
        "200":
          description: The same document is at `/openapi.yaml`.
          content:
            application/json:
              schema: {type: object}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

components:
  schemas:
    # Shared by the games
    Cell:
      description: "`[row, col]`, from zero, with row 0 on top."
      type: array
      items: {type: integer, minimum: 0, maximum: 12}
      minItems: 2
      maxItems: 2
    Seed:
      description: A string, used exactly as it is, or an integer that stands for its decimal text.
      type: [string, integer]
      maxLength: 128
      minimum: 0
      maximum: 9007199254740991
    NewRequest:
      type: object
      additionalProperties: false
      properties:
        seed:
          description: Without one, the service picks 128 random bits.
          $ref: "#/components/schemas/Seed"
        dictionary:
          description: An id from `/v1/dictionaries`. Without one, the game's default.
          type: string
          maxLength: 128
    Word:
      type: object
      required: [word, cells, points]
      properties:
        word: {type: string}
        cells: {type: array, items: {$ref: "#/components/schemas/Cell"}}
        points: {type: integer}
    Effort:
      description: How much work a search does; `normal` if left out. It is not counted in time.
      type: string
      enum: [low, normal, high]

    # Events. Applied to the old board and words, they give the new ones.
    SlideEvent:
      description: A letter moves to an empty cell.
      type: object
      required: [type, from, to, path]
      properties:
        type: {type: string, const: slide}
        from: {$ref: "#/components/schemas/Cell"}
        to: {$ref: "#/components/schemas/Cell"}
        path:
          description: A shortest way, both ends included.
          type: array
          items: {$ref: "#/components/schemas/Cell"}
    SwapEvent:
      description: Two letters change places.
      type: object
      required: [type, from, to, path]
      properties:
        type: {type: string, const: swap}
        from: {$ref: "#/components/schemas/Cell"}
        to: {$ref: "#/components/schemas/Cell"}
        path:
          description: A shortest way, both ends included.
          type: array
          items: {$ref: "#/components/schemas/Cell"}
    ScrambleEvent:
      description: The letters are rearranged.
      type: object
      required: [type, board]
      properties:
        type: {type: string, const: scramble}
        board: {type: array, items: {type: string}}
    WordLostEvent:
      description: A word stops being highlighted.
      type: object
      required: [type, word, cells, points]
      properties:
        type: {type: string, const: word_lost}
        word: {type: string}
        cells: {type: array, items: {$ref: "#/components/schemas/Cell"}}
        points: {type: integer}
    WordMadeEvent:
      description: A word starts being highlighted.
      type: object
      required: [type, word, cells, points]
      properties:
        type: {type: string, const: word_made}
        word: {type: string}
        cells: {type: array, items: {$ref: "#/components/schemas/Cell"}}
        points: {type: integer}
    SubmitEvent:
      description: All words are scored and these cells are cleared. No `word_lost` follows.
      type: object
      required: [type, automatic, cells, points]
      properties:
        type: {type: string, const: submit}
        automatic: {type: boolean}
        cells: {type: array, items: {$ref: "#/components/schemas/Cell"}}
        points: {type: integer}
    LetterAddedEvent:
      type: object
      required: [type, at, letter]
      properties:
        type: {type: string, const: letter_added}
        at: {$ref: "#/components/schemas/Cell"}
        letter: {type: string}
    GameOverEvent:
      description: Always last.
      type: object
      required: [type]
      properties:
        type: {type: string, const: game_over}

    # Excelsior
    ExcelsiorCell:
      description: "`[row, col]`, from zero, with row 0 on top."
      type: array
      items: {type: integer, minimum: 0, maximum: 4}
      minItems: 2
      maxItems: 2
    ExcelsiorMove:
      description: Steps a bead into the vacancy. `to` may be left out.
      type: object
      additionalProperties: false
      required: [from]
      properties:
        from: {$ref: "#/components/schemas/ExcelsiorCell"}
        to: {$ref: "#/components/schemas/ExcelsiorCell"}
    ExcelsiorState:
      description: All that the game needs in order to go on. Answers hold every field.
      type: object
      additionalProperties: false
      required: [board]
      properties:
        board:
          description: >-
            The rows. `#` is off the board and `.` is vacant. On the way in, lower case and spaces between the
            cells are fine, and a row may leave out its `#`.
          type: array
          minItems: 5
          maxItems: 5
          items: {type: string, maxLength: 128}
        turn:
          description: 0 if left out.
          type: integer
          minimum: 0
          maximum: 1000000000000
        seed:
          description: Empty if left out.
          type: string
          maxLength: 128
        dictionary:
          description: "`excelsior` if left out."
          type: string
          maxLength: 128
        rules:
          description: The version of the rules; 1 if left out.
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
    ExcelsiorEvent:
      description: First the move itself, then words lost, words made, and the rest as it happens.
      oneOf:
        - $ref: "#/components/schemas/SlideEvent"
        - $ref: "#/components/schemas/WordLostEvent"
        - $ref: "#/components/schemas/WordMadeEvent"
        - $ref: "#/components/schemas/GameOverEvent"
    ExcelsiorPosition:
      type: object
      required: [state, words, highlighted, points, score, over, rating]
      properties:
        state: {$ref: "#/components/schemas/ExcelsiorState", required: [board, turn, seed, dictionary, rules]}
        words:
          description: Sorted by `cells`.
          type: array
          items: {$ref: "#/components/schemas/Word"}
        highlighted:
          description: In reading order.
          type: array
          items: {$ref: "#/components/schemas/ExcelsiorCell"}
        points:
          description: What the words now on the board are worth.
          type: integer
        score: {type: integer}
        over: {type: boolean}
        rating:
          description: A letter of EXCELSIOR for each hundred of the score; null before the end.
          type: [string, "null"]
    ExcelsiorTurn:
      description: A position, with the events that led to it.
      allOf:
        - $ref: "#/components/schemas/ExcelsiorPosition"
        - type: object
          required: [events]
          properties:
            events: {type: array, items: {$ref: "#/components/schemas/ExcelsiorEvent"}}
    ExcelsiorMoveRequest:
      type: object
      additionalProperties: false
      required: [state, move]
      properties:
        state: {$ref: "#/components/schemas/ExcelsiorState"}
        move: {$ref: "#/components/schemas/ExcelsiorMove"}
    ExcelsiorEvaluateRequest:
      type: object
      additionalProperties: false
      required: [state]
      properties:
        state: {$ref: "#/components/schemas/ExcelsiorState"}
    ExcelsiorLegalMovesRequest:
      type: object
      additionalProperties: false
      required: [state]
      properties:
        state: {$ref: "#/components/schemas/ExcelsiorState"}
        from: {$ref: "#/components/schemas/ExcelsiorCell"}
    ExcelsiorLegalMoves:
      type: object
      required: [moves]
      properties:
        moves: {type: array, items: {$ref: "#/components/schemas/ExcelsiorMove"}}
    ExcelsiorPreviewRequest:
      type: object
      additionalProperties: false
      required: [state, moves]
      properties:
        state: {$ref: "#/components/schemas/ExcelsiorState"}
        moves: {type: array, maxItems: 500, items: {$ref: "#/components/schemas/ExcelsiorMove"}}
    ExcelsiorPlayed:
      type: object
      required: [position]
      properties:
        position: {$ref: "#/components/schemas/ExcelsiorTurn"}
    ExcelsiorPreviewResult:
      description: The position after a move, or why the game refuses it.
      oneOf:
        - $ref: "#/components/schemas/ExcelsiorPlayed"
        - $ref: "#/components/schemas/RefusedMove"
    ExcelsiorPreview:
      type: object
      required: [results]
      properties:
        results: {type: array, items: {$ref: "#/components/schemas/ExcelsiorPreviewResult"}}
    ExcelsiorRecord:
      description: A game from its deal. In a file, `game` is required too.
      type: object
      additionalProperties: false
      required: [seed, moves]
      properties:
        game: {type: string, const: excelsior}
        rules: {type: integer, minimum: -9007199254740991, maximum: 9007199254740991}
        dictionary: {type: string, maxLength: 128}
        dictionary_sha256:
          description: If given, another checksum is refused with `dictionary_mismatch`.
          type: string
          maxLength: 128
        seed: {$ref: "#/components/schemas/Seed"}
        moves: {type: array, maxItems: 10000, items: {$ref: "#/components/schemas/ExcelsiorMove"}}
        score:
          description: If given, another score is refused with `score_mismatch`.
          type: integer
          minimum: 0
          maximum: 1000000000000
        meta:
          description: Anything; it is ignored.
          type: object
          additionalProperties: true
    ExcelsiorSuggestRequest:
      type: object
      additionalProperties: false
      required: [state]
      properties:
        state: {$ref: "#/components/schemas/ExcelsiorState"}
        limit:
          description: The most suggestions to give; 3 if left out. A shorter list is the start of a longer one.
          type: integer
          minimum: 1
          maximum: 20
    ExcelsiorSuggestion:
      description: Words to make, and how. Show the words first, and the line when the player asks for more.
      type: object
      required: [line, words, points]
      properties:
        line:
          description: The steps to play, in order.
          type: array
          items: {$ref: "#/components/schemas/ExcelsiorMove"}
        words:
          description: The words at the end of the line that are not on the board now, sorted by `cells`.
          type: array
          items: {$ref: "#/components/schemas/Word"}
        points:
          description: The position's `points` at the end of the line.
          type: integer
    ExcelsiorSuggestions:
      type: object
      required: [suggestions]
      properties:
        suggestions:
          description: The best first, and empty if there is none. No two have `words` that are spelled alike.
          type: array
          items: {$ref: "#/components/schemas/ExcelsiorSuggestion"}
    ExcelsiorHintRequest:
      type: object
      additionalProperties: false
      required: [state]
      properties:
        state: {$ref: "#/components/schemas/ExcelsiorState"}
        effort: {$ref: "#/components/schemas/Effort"}
        turns_left:
          description: The turns that the player still has. Without it, there is no limit.
          type: integer
          minimum: 0
          maximum: 10000
        line:
          description: The line to beat. An illegal one is refused as in `replay`.
          type: array
          maxItems: 500
          items: {$ref: "#/components/schemas/ExcelsiorMove"}
    ExcelsiorHint:
      type: object
      required: [line, score, over]
      properties:
        line:
          description: Empty only if the game is over or `turns_left` is 0.
          type: array
          maxItems: 500
          items: {$ref: "#/components/schemas/ExcelsiorMove"}
        score:
          description: The score at the end of the line.
          type: integer
        over:
          description: Whether the game is over there.
          type: boolean
    ExcelsiorBotMessage:
      description: What the referee of a tournament sends a bot each turn.
      type: object
      required: [protocol, game, game_id, position, events, refused, turns_left, time_ms]
      properties:
        protocol: {type: integer, const: 1}
        game: {type: string, const: excelsior}
        game_id:
          description: The same for all turns of one game. It says nothing of the seed.
          type: string
        position:
          description: The `seed` of its state is empty.
          $ref: "#/components/schemas/ExcelsiorPosition"
        events:
          description: What the bot's last move did.
          type: array
          items: {$ref: "#/components/schemas/ExcelsiorEvent"}
        moves:
          description: The legal moves, unless the bot's settings turn them off.
          type: array
          items: {$ref: "#/components/schemas/ExcelsiorMove"}
        refused:
          description: The problem with the bot's last answer, where the tournament allows retries.
          oneOf: [{$ref: "#/components/schemas/Problem"}, {type: "null"}]
        turns_left: {type: integer}
        time_ms:
          description: The time for this answer.
          type: integer
    ExcelsiorBotAnswer:
      description: What a bot answers. Other fields are ignored.
      type: object
      required: [move]
      properties:
        move: {$ref: "#/components/schemas/ExcelsiorMove"}

    # WordMove
    MarkedWord:
      type: object
      additionalProperties: false
      required: [word, start, direction]
      properties:
        word: {type: string, maxLength: 128}
        start: {$ref: "#/components/schemas/Cell"}
        direction: {type: string, enum: [across, down]}
    MoveAction:
      description: Moves a letter, or swaps two. `type` may be left out.
      type: object
      additionalProperties: false
      required: [from, to]
      properties:
        type: {type: string, const: move}
        from: {$ref: "#/components/schemas/Cell"}
        to: {$ref: "#/components/schemas/Cell"}
    MarkAction:
      description: Marks afresh both runs through a letter.
      type: object
      additionalProperties: false
      required: [type, at]
      properties:
        type: {type: string, const: mark}
        at: {$ref: "#/components/schemas/Cell"}
    SubmitAction:
      description: Scores the marked words. Legal when `words` is not empty.
      type: object
      additionalProperties: false
      required: [type]
      properties:
        type: {type: string, const: submit}
    ScrambleAction:
      description: Rearranges the letters. Legal when `state.can_scramble`.
      type: object
      additionalProperties: false
      required: [type]
      properties:
        type: {type: string, const: scramble}
    WordMoveMove:
      description: One turn.
      oneOf:
        - $ref: "#/components/schemas/MoveAction"
        - $ref: "#/components/schemas/MarkAction"
        - $ref: "#/components/schemas/SubmitAction"
        - $ref: "#/components/schemas/ScrambleAction"
    WordMoveState:
      description: All that the game needs in order to go on. Answers hold every field.
      type: object
      additionalProperties: false
      required: [board]
      properties:
        board:
          description: >-
            13 rows of 13 cells; `.` is empty. On the way in, lower case and spaces between the cells are fine.
          type: array
          minItems: 13
          maxItems: 13
          items: {type: string, maxLength: 128}
        marked:
          description: >-
            Sorted by `start`, across before down. If left out, there are none, except on a bare board (`turn`
            and `drawn` 0), where every run is marked.
          type: array
          maxItems: 104
          items: {$ref: "#/components/schemas/MarkedWord"}
        score:
          description: 0 if left out.
          type: integer
          minimum: 0
          maximum: 1000000000000
        turn:
          description: 0 if left out.
          type: integer
          minimum: 0
          maximum: 1000000000000
        drawn:
          description: The letters placed so far; 0 if left out.
          type: integer
          minimum: 0
          maximum: 1000000000000
        can_scramble:
          description: False if left out.
          type: boolean
        seed:
          description: Empty if left out.
          type: string
          maxLength: 128
        dictionary:
          description: "`enable1` if left out."
          type: string
          maxLength: 128
        rules:
          description: The version of the rules; 1 if left out.
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
    WordMoveEvent:
      description: First the move itself, then words lost, words made, and the rest as it happens.
      oneOf:
        - $ref: "#/components/schemas/SlideEvent"
        - $ref: "#/components/schemas/SwapEvent"
        - $ref: "#/components/schemas/ScrambleEvent"
        - $ref: "#/components/schemas/WordLostEvent"
        - $ref: "#/components/schemas/WordMadeEvent"
        - $ref: "#/components/schemas/SubmitEvent"
        - $ref: "#/components/schemas/LetterAddedEvent"
        - $ref: "#/components/schemas/GameOverEvent"
    WordMovePosition:
      type: object
      required: [state, words, highlighted, points, score, over, word_points, crossings, multiplier, next_letter_count]
      properties:
        state:
          $ref: "#/components/schemas/WordMoveState"
          required: [board, marked, score, turn, drawn, can_scramble, seed, dictionary, rules]
        words:
          description: Sorted by `cells`.
          type: array
          items: {$ref: "#/components/schemas/Word"}
        highlighted:
          description: In reading order.
          type: array
          items: {$ref: "#/components/schemas/Cell"}
        points:
          description: What the words now on the board are worth.
          type: integer
        score: {type: integer}
        over: {type: boolean}
        word_points: {type: integer}
        crossings: {type: integer}
        multiplier:
          description: Words plus crossings. `points` is `word_points` times this.
          type: integer
        next_letter_count:
          description: The size of the next batch.
          type: integer
    WordMoveTurn:
      description: A position, with the events that led to it.
      allOf:
        - $ref: "#/components/schemas/WordMovePosition"
        - type: object
          required: [events]
          properties:
            events: {type: array, items: {$ref: "#/components/schemas/WordMoveEvent"}}
    WordMoveMoveRequest:
      type: object
      additionalProperties: false
      required: [state, move]
      properties:
        state: {$ref: "#/components/schemas/WordMoveState"}
        move: {$ref: "#/components/schemas/WordMoveMove"}
    WordMoveEvaluateRequest:
      type: object
      additionalProperties: false
      required: [state]
      properties:
        state: {$ref: "#/components/schemas/WordMoveState"}
    WordMoveLegalMovesRequest:
      type: object
      additionalProperties: false
      required: [state]
      properties:
        state: {$ref: "#/components/schemas/WordMoveState"}
        from: {$ref: "#/components/schemas/Cell"}
    WordMoveLegalMoves:
      type: object
      required: [moves]
      properties:
        moves: {type: array, items: {$ref: "#/components/schemas/WordMoveMove"}}
    WordMovePreviewRequest:
      type: object
      additionalProperties: false
      required: [state, moves]
      properties:
        state: {$ref: "#/components/schemas/WordMoveState"}
        moves: {type: array, maxItems: 500, items: {$ref: "#/components/schemas/WordMoveMove"}}
    WordMovePlayed:
      type: object
      required: [position]
      properties:
        position: {$ref: "#/components/schemas/WordMoveTurn"}
    WordMovePreviewResult:
      description: The position after a move, or why the game refuses it.
      oneOf:
        - $ref: "#/components/schemas/WordMovePlayed"
        - $ref: "#/components/schemas/RefusedMove"
    WordMovePreview:
      type: object
      required: [results]
      properties:
        results: {type: array, items: {$ref: "#/components/schemas/WordMovePreviewResult"}}
    WordMoveRecord:
      description: A game from its deal. In a file, `game` is required too.
      type: object
      additionalProperties: false
      required: [seed, moves]
      properties:
        game: {type: string, const: wordmove}
        rules: {type: integer, minimum: -9007199254740991, maximum: 9007199254740991}
        dictionary: {type: string, maxLength: 128}
        dictionary_sha256:
          description: If given, another checksum is refused with `dictionary_mismatch`.
          type: string
          maxLength: 128
        seed: {$ref: "#/components/schemas/Seed"}
        moves: {type: array, maxItems: 10000, items: {$ref: "#/components/schemas/WordMoveMove"}}
        score:
          description: If given, another score is refused with `score_mismatch`.
          type: integer
          minimum: 0
          maximum: 1000000000000
        meta:
          description: Anything; it is ignored.
          type: object
          additionalProperties: true
    WordMoveSuggestRequest:
      type: object
      additionalProperties: false
      required: [state]
      properties:
        state: {$ref: "#/components/schemas/WordMoveState"}
        limit:
          description: The most suggestions to give; 3 if left out. A shorter list is the start of a longer one.
          type: integer
          minimum: 1
          maximum: 20
    WordMoveSuggestion:
      description: Words to make, and how. Show the words first, and the line when the player asks for more.
      type: object
      required: [line, words, points]
      properties:
        line:
          description: One move or mark.
          type: array
          items: {$ref: "#/components/schemas/WordMoveMove"}
        words:
          description: The words at the end of the line that are not marked now, sorted by `cells`.
          type: array
          items: {$ref: "#/components/schemas/Word"}
        points:
          description: The position's `points` at the end of the line.
          type: integer
    WordMoveSuggestions:
      type: object
      required: [suggestions]
      properties:
        suggestions:
          description: The best first, and empty if there is none. No two have `words` that are spelled alike.
          type: array
          items: {$ref: "#/components/schemas/WordMoveSuggestion"}
    WordMoveHintRequest:
      type: object
      additionalProperties: false
      required: [state]
      properties:
        state: {$ref: "#/components/schemas/WordMoveState"}
        effort: {$ref: "#/components/schemas/Effort"}
        turns_left:
          description: The turns that the player still has. Without it, there is no limit.
          type: integer
          minimum: 0
          maximum: 10000
    WordMoveHint:
      type: object
      required: [line, score, over]
      properties:
        line:
          description: Empty only if the game is over or `turns_left` is 0.
          type: array
          maxItems: 500
          items: {$ref: "#/components/schemas/WordMoveMove"}
        score:
          description: The score at the end of the line.
          type: integer
        over:
          description: Whether the game is over there; false where chance decides it.
          type: boolean
    WordMoveBotMessage:
      description: What the referee of a tournament sends a bot each turn.
      type: object
      required: [protocol, game, game_id, position, events, refused, turns_left, time_ms]
      properties:
        protocol: {type: integer, const: 1}
        game: {type: string, const: wordmove}
        game_id:
          description: The same for all turns of one game. It says nothing of the seed.
          type: string
        position:
          description: The `seed` of its state is empty.
          $ref: "#/components/schemas/WordMovePosition"
        events:
          description: What the bot's last move did.
          type: array
          items: {$ref: "#/components/schemas/WordMoveEvent"}
        moves:
          description: The legal moves, unless the bot's settings turn them off.
          type: array
          items: {$ref: "#/components/schemas/WordMoveMove"}
        refused:
          description: The problem with the bot's last answer, where the tournament allows retries.
          oneOf: [{$ref: "#/components/schemas/Problem"}, {type: "null"}]
        turns_left: {type: integer}
        time_ms:
          description: The time for this answer.
          type: integer
    WordMoveBotAnswer:
      description: What a bot answers. Other fields are ignored.
      type: object
      required: [move]
      properties:
        move: {$ref: "#/components/schemas/WordMoveMove"}

    # The catalogue and the service
    GameList:
      type: object
      required: [games]
      properties:
        games: {type: array, items: {$ref: "#/components/schemas/Game"}}
    Game:
      type: object
      required: [id, rules, default_dictionary, geometry, points, limits]
      properties:
        id: {type: string}
        rules: {type: integer}
        default_dictionary: {type: string}
        instructions:
          description: The aim, the moves and the scoring in plain words, as paragraphs with a blank line between them.
          type: string
        geometry: {$ref: "#/components/schemas/Geometry"}
        beads:
          description: Excelsior only.
          type: string
        points: {type: array, items: {$ref: "#/components/schemas/WordPoints"}}
        limits: {type: object, additionalProperties: {type: integer}}
    Geometry:
      type: object
      required: [rows, columns, shape]
      properties:
        rows: {type: integer}
        columns: {type: integer}
        shape:
          description: The empty board.
          type: array
          items: {type: string}
    WordPoints:
      description: What a word of this length is worth.
      type: object
      required: [length, points]
      properties:
        length: {type: integer}
        points: {type: integer}
    DictionaryList:
      type: object
      required: [dictionaries]
      properties:
        dictionaries: {type: array, items: {$ref: "#/components/schemas/Dictionary"}}
    Dictionary:
      type: object
      required: [id, word_count, alphabet, sha256, source, licence]
      properties:
        id: {type: string}
        word_count: {type: integer}
        alphabet:
          description: Its letters, in code point order.
          type: string
        sha256:
          description: >-
            Over its distinct upper-case words, sorted by code point, each followed by a newline, in UTF-8.
          type: string
        source: {type: string}
        licence: {type: string}
    Lookup:
      type: object
      required: [word, valid]
      properties:
        word: {type: string}
        valid: {type: boolean}
    Health:
      type: object
      required: [status]
      properties:
        status: {type: string}

    # Errors
    Problem:
      description: RFC 9457 problem details.
      type: object
      required: [status, title, code, detail]
      properties:
        status: {type: integer}
        title: {type: string}
        code:
          description: >-
            Stable; new ones may appear. With status 409, from any call: `invalid_state`, `unknown_dictionary`,
            `unsuitable_dictionary`, `unknown_rules`. From a move: `game_over`, `empty_source`; in Excelsior
            `off_board`, `not_vacant`, `not_adjacent`; in WordMove `same_cell`, `path_blocked`,
            `nothing_to_mark`, `nothing_to_submit`, `scramble_unavailable`. From a record: `score_mismatch`,
            `dictionary_mismatch`. From a hint: `effort_not_allowed`.
          type: string
        detail:
          description: What to mend, for people. Its wording may change.
          type: string
        index:
          description: Which move of a list was refused, from zero.
          type: integer
        errors:
          description: Where the body departs from the schema.
          type: array
          maxItems: 20
          items: {$ref: "#/components/schemas/SchemaError"}
    SchemaError:
      type: object
      required: [pointer, detail]
      properties:
        pointer:
          description: A JSON pointer into the body. A key of over 40 characters is cut short.
          type: string
        detail: {type: string}
    RefusedMove:
      type: object
      required: [error]
      properties:
        error: {$ref: "#/components/schemas/Problem"}

  parameters:
    DictionaryId:
      name: id
      in: path
      required: true
      schema: {type: string, minLength: 1, maxLength: 128}
      example: excelsior

  responses:
    Malformed:
      description: The body is not JSON (`invalid_json`), or does not fit the schema (`invalid_request`).
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            status: 400
            title: "Invalid request"
            code: invalid_request
            detail: "/seed must be a string, not a boolean."
            errors: [{pointer: "/seed", detail: "must be a string, not a boolean"}]
    Refused:
      description: The request fits the schema, and is refused. `Problem.code` lists the reasons.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            status: 409
            title: "Not adjacent"
            code: not_adjacent
            detail: "[0, 0] is not next to the vacancy, [2, 2]."
    NotFound:
      description: There is no such path or dictionary (`not_found`).
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    TooLarge:
      description: The body is over its limit (`too_large`).
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Busy:
      description: Too much costly work at once (`busy`), or a proxy's rate limit (`rate_limited`). Try again.
      headers:
        Retry-After:
          description: Seconds to wait.
          schema: {type: integer}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Failed:
      description: Our fault (`internal`), or a proxy reached no worker (`unavailable`). Trying again is safe.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}

  links:
    ExcelsiorFirstMove:
      operationId: excelsiorMove
      requestBody: {state: "$response.body#/state", move: {from: [1, 1]}}
      x-schemathesis: {merge_body: false}
    ExcelsiorMoveBack:
      operationId: excelsiorMove
      requestBody:
        state: "$response.body#/state"
        move: {from: "$response.body#/events/0/to", to: "$response.body#/events/0/from"}
      x-schemathesis: {merge_body: false}
    ExcelsiorListMoves:
      operationId: excelsiorLegalMoves
      requestBody: {state: "$response.body#/state"}
      x-schemathesis: {merge_body: false}
    ExcelsiorEvaluate:
      operationId: excelsiorEvaluate
      requestBody: {state: "$response.body#/state"}
      x-schemathesis: {merge_body: false}
    ExcelsiorPlayListedMove:
      operationId: excelsiorMove
      requestBody: {state: "$request.body#/state", move: "$response.body#/moves/0"}
      x-schemathesis: {merge_body: false}
    ExcelsiorPreviewListedMove:
      operationId: excelsiorPreview
      requestBody: {state: "$request.body#/state", moves: ["$response.body#/moves/0"]}
      x-schemathesis: {merge_body: false}
    ExcelsiorAskForSuggestions:
      operationId: excelsiorSuggest
      requestBody: {state: "$response.body#/state"}
      x-schemathesis: {merge_body: false}
    ExcelsiorFollowSuggestion:
      operationId: excelsiorMove
      requestBody: {state: "$request.body#/state", move: "$response.body#/suggestions/0/line/0"}
      x-schemathesis: {merge_body: false}
    ExcelsiorAskForHint:
      operationId: excelsiorHint
      requestBody: {state: "$response.body#/state", effort: low, turns_left: 3}
      x-schemathesis: {merge_body: false}
    ExcelsiorFollowHint:
      operationId: excelsiorMove
      requestBody: {state: "$request.body#/state", move: "$response.body#/line/0"}
      x-schemathesis: {merge_body: false}
    WordMoveFirstMove:
      operationId: wordmoveMove
      requestBody: {state: "$response.body#/state", move: {from: [6, 6], to: [6, 7]}}
      x-schemathesis: {merge_body: false}
    WordMoveMoveBack:
      operationId: wordmoveMove
      requestBody:
        state: "$response.body#/state"
        move: {from: "$response.body#/events/0/to", to: "$response.body#/events/0/from"}
      x-schemathesis: {merge_body: false}
    WordMoveListMoves:
      operationId: wordmoveLegalMoves
      requestBody: {state: "$response.body#/state"}
      x-schemathesis: {merge_body: false}
    WordMoveEvaluate:
      operationId: wordmoveEvaluate
      requestBody: {state: "$response.body#/state"}
      x-schemathesis: {merge_body: false}
    WordMovePlayListedMove:
      operationId: wordmoveMove
      requestBody: {state: "$request.body#/state", move: "$response.body#/moves/0"}
      x-schemathesis: {merge_body: false}
    WordMovePreviewListedMove:
      operationId: wordmovePreview
      requestBody: {state: "$request.body#/state", moves: ["$response.body#/moves/0"]}
      x-schemathesis: {merge_body: false}
    WordMoveAskForSuggestions:
      operationId: wordmoveSuggest
      requestBody: {state: "$response.body#/state"}
      x-schemathesis: {merge_body: false}
    WordMoveFollowSuggestion:
      operationId: wordmoveMove
      requestBody: {state: "$request.body#/state", move: "$response.body#/suggestions/0/line/0"}
      x-schemathesis: {merge_body: false}
    WordMoveAskForHint:
      operationId: wordmoveHint
      requestBody: {state: "$response.body#/state", effort: low, turns_left: 3}
      x-schemathesis: {merge_body: false}
    WordMoveFollowHint:
      operationId: wordmoveMove
      requestBody: {state: "$request.body#/state", move: "$response.body#/line/0"}
      x-schemathesis: {merge_body: false}

  # Real requests with their real answers; a test holds them to the service.
  examples:
    ExcelsiorNewRequest:
      value:
        seed: demo
    ExcelsiorNewAnswer:
      value:
        state:
          board: ["RXS##", "OXEI#", "SL.LC", "#EREC", "##EOI"]
          turn: 0
          seed: demo
          dictionary: excelsior
          rules: 1
        words: []
        highlighted: []
        points: 0
        score: 0
        over: false
        rating: null
    ExcelsiorMoveRequest:
      value:
        state:
          board: ["RXS##", "OXEI#", "SL.LC", "#EREC", "##EOI"]
          turn: 0
          seed: demo
          dictionary: excelsior
          rules: 1
        move: {from: [2, 1], to: [2, 2]}
    ExcelsiorMoveAnswer:
      value:
        state:
          board: ["RXS##", "OXEI#", "S.LLC", "#EREC", "##EOI"]
          turn: 1
          seed: demo
          dictionary: excelsior
          rules: 1
        words:
          - {word: "SELL", cells: [[0, 2], [1, 2], [2, 2], [2, 3]], points: 4}
          - {word: "SELLE", cells: [[0, 2], [1, 2], [2, 2], [2, 3], [3, 3]], points: 5}
        highlighted: [[0, 2], [1, 2], [2, 2], [2, 3], [3, 3]]
        points: 9
        score: 9000
        over: false
        rating: null
        events:
          - {type: slide, from: [2, 1], to: [2, 2], path: [[2, 1], [2, 2]]}
          - {type: word_made, word: "SELL", cells: [[0, 2], [1, 2], [2, 2], [2, 3]], points: 4}
          - {type: word_made, word: "SELLE", cells: [[0, 2], [1, 2], [2, 2], [2, 3], [3, 3]], points: 5}
    ExcelsiorEvaluateRequest:
      value:
        state: {board: [". C .", ". O I .", "I S L E .", "S . . .", ". . ."], turn: 12}
    ExcelsiorEvaluateAnswer:
      value:
        state:
          board: [".C.##", ".OI.#", "ISLE.", "#S...", "##..."]
          turn: 12
          seed: ""
          dictionary: excelsior
          rules: 1
        words:
          - {word: "COIL", cells: [[0, 1], [1, 1], [1, 2], [2, 2]], points: 4}
          - {word: "COSS", cells: [[0, 1], [1, 1], [2, 1], [3, 1]], points: 4}
          - {word: "ISLE", cells: [[2, 0], [2, 1], [2, 2], [2, 3]], points: 4}
        highlighted: [[0, 1], [1, 1], [1, 2], [2, 0], [2, 1], [2, 2], [2, 3], [3, 1]]
        points: 12
        score: 1000
        over: false
        rating: null
    ExcelsiorLegalMovesRequest:
      value:
        state:
          board: ["RXS##", "OXEI#", "SL.LC", "#EREC", "##EOI"]
          turn: 0
          seed: demo
          dictionary: excelsior
          rules: 1
    ExcelsiorLegalMovesAnswer:
      value:
        moves:
          - {from: [1, 1], to: [2, 2]}
          - {from: [1, 2], to: [2, 2]}
          - {from: [1, 3], to: [2, 2]}
          - {from: [2, 1], to: [2, 2]}
          - {from: [2, 3], to: [2, 2]}
          - {from: [3, 1], to: [2, 2]}
          - {from: [3, 2], to: [2, 2]}
          - {from: [3, 3], to: [2, 2]}
    ExcelsiorPreviewRequest:
      value:
        state:
          board: ["RXS##", "OXEI#", "SL.LC", "#EREC", "##EOI"]
          turn: 0
          seed: demo
          dictionary: excelsior
          rules: 1
        moves: [{from: [2, 1]}, {from: [0, 0]}]
    ExcelsiorPreviewAnswer:
      value:
        results:
          - position:
              state:
                board: ["RXS##", "OXEI#", "S.LLC", "#EREC", "##EOI"]
                turn: 1
                seed: demo
                dictionary: excelsior
                rules: 1
              words:
                - {word: "SELL", cells: [[0, 2], [1, 2], [2, 2], [2, 3]], points: 4}
                - {word: "SELLE", cells: [[0, 2], [1, 2], [2, 2], [2, 3], [3, 3]], points: 5}
              highlighted: [[0, 2], [1, 2], [2, 2], [2, 3], [3, 3]]
              points: 9
              score: 9000
              over: false
              rating: null
              events:
                - {type: slide, from: [2, 1], to: [2, 2], path: [[2, 1], [2, 2]]}
                - {type: word_made, word: "SELL", cells: [[0, 2], [1, 2], [2, 2], [2, 3]], points: 4}
                - {type: word_made, word: "SELLE", cells: [[0, 2], [1, 2], [2, 2], [2, 3], [3, 3]], points: 5}
          - error:
              status: 409
              title: "Not adjacent"
              code: not_adjacent
              detail: "[0, 0] is not next to the vacancy, [2, 2]."
    ExcelsiorReplayRequest:
      value:
        seed: demo
        moves: [{from: [2, 1], to: [2, 2]}]
    ExcelsiorReplayAnswer:
      value:
        state:
          board: ["RXS##", "OXEI#", "S.LLC", "#EREC", "##EOI"]
          turn: 1
          seed: demo
          dictionary: excelsior
          rules: 1
        words:
          - {word: "SELL", cells: [[0, 2], [1, 2], [2, 2], [2, 3]], points: 4}
          - {word: "SELLE", cells: [[0, 2], [1, 2], [2, 2], [2, 3], [3, 3]], points: 5}
        highlighted: [[0, 2], [1, 2], [2, 2], [2, 3], [3, 3]]
        points: 9
        score: 9000
        over: false
        rating: null
    ExcelsiorSuggestRequest:
      value:
        state:
          board: ["RXS##", "OXEI#", "SL.LC", "#EREC", "##EOI"]
          turn: 0
          seed: demo
          dictionary: excelsior
          rules: 1
        limit: 2
    ExcelsiorSuggestAnswer:
      value:
        suggestions:
          - line: [{from: [2, 1], to: [2, 2]}]
            words:
              - {word: "SELL", cells: [[0, 2], [1, 2], [2, 2], [2, 3]], points: 4}
              - {word: "SELLE", cells: [[0, 2], [1, 2], [2, 2], [2, 3], [3, 3]], points: 5}
            points: 9
          - line: [{from: [1, 3], to: [2, 2]}]
            words:
              - {word: "LIRE", cells: [[2, 1], [2, 2], [3, 2], [3, 3]], points: 4}
              - {word: "LIRE", cells: [[2, 1], [2, 2], [3, 2], [4, 2]], points: 4}
            points: 8
    ExcelsiorHintRequest:
      value:
        state:
          board: ["RXS##", "OXEI#", "SL.LC", "#EREC", "##EOI"]
          turn: 0
          seed: demo
          dictionary: excelsior
          rules: 1
        effort: "low"
        turns_left: 2
    ExcelsiorHintAnswer:
      value:
        line: [{from: [2, 1], to: [2, 2]}, {from: [3, 1], to: [2, 1]}]
        score: 14500
        over: false
    WordMoveNewRequest:
      value:
        seed: demo
    WordMoveNewAnswer:
      value:
        state:
          board:
            - ".P...I......."
            - ".U..C........"
            - "..........A.."
            - "...B........G"
            - "......B......"
            - ".......E...R."
            - ".....L..H...T"
            - "....M....X..."
            - "............."
            - ".....A..B...."
            - ".........P..."
            - "............."
            - "E......V....."
          marked: []
          score: 0
          turn: 0
          drawn: 20
          can_scramble: false
          seed: demo
          dictionary: enable1
          rules: 1
        words: []
        highlighted: []
        points: 0
        score: 0
        over: false
        word_points: 0
        crossings: 0
        multiplier: 0
        next_letter_count: 3
    WordMoveMoveRequest:
      value:
        state:
          board:
            - "CA..T........"
            - ".R..........."
            - ".T..........."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
          seed: demo
        move: {type: move, from: [0, 4], to: [0, 2]}
    WordMoveMoveAnswer:
      value:
        state:
          board:
            - "CAT.........."
            - ".R..........."
            - ".T..........."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
          marked:
            - {word: "CAT", start: [0, 0], direction: across}
            - {word: "ART", start: [0, 1], direction: down}
          score: 0
          turn: 1
          drawn: 0
          can_scramble: false
          seed: demo
          dictionary: enable1
          rules: 1
        words:
          - {word: "CAT", cells: [[0, 0], [0, 1], [0, 2]], points: 2}
          - {word: "ART", cells: [[0, 1], [1, 1], [2, 1]], points: 2}
        highlighted: [[0, 0], [0, 1], [0, 2], [1, 1], [2, 1]]
        points: 12
        score: 0
        over: false
        word_points: 4
        crossings: 1
        multiplier: 3
        next_letter_count: 3
        events:
          - {type: slide, from: [0, 4], to: [0, 2], path: [[0, 4], [0, 3], [0, 2]]}
          - {type: word_made, word: "CAT", cells: [[0, 0], [0, 1], [0, 2]], points: 2}
    WordMoveEvaluateRequest:
      value:
        state:
          board:
            - "CA..T........"
            - ".R..........."
            - ".T..........."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
          seed: demo
    WordMoveEvaluateAnswer:
      value:
        state:
          board:
            - "CA..T........"
            - ".R..........."
            - ".T..........."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
          marked: [{word: "ART", start: [0, 1], direction: down}]
          score: 0
          turn: 0
          drawn: 0
          can_scramble: false
          seed: demo
          dictionary: enable1
          rules: 1
        words: [{word: "ART", cells: [[0, 1], [1, 1], [2, 1]], points: 2}]
        highlighted: [[0, 1], [1, 1], [2, 1]]
        points: 2
        score: 0
        over: false
        word_points: 2
        crossings: 0
        multiplier: 1
        next_letter_count: 3
    WordMoveLegalMovesRequest:
      value:
        state:
          board:
            - "CAT.........."
            - "OX..........."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
        from: [0, 0]
    WordMoveLegalMovesAnswer:
      value:
        moves: [{type: move, from: [0, 0], to: [0, 1]}, {type: move, from: [0, 0], to: [1, 0]}]
    WordMovePreviewRequest:
      value:
        state:
          board:
            - "CA..T........"
            - ".R..........."
            - ".T..........."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
          seed: demo
        moves: [{type: submit}, {type: scramble}]
    WordMovePreviewAnswer:
      value:
        results:
          - position:
              state:
                board:
                  - "C...T........"
                  - "............."
                  - "............."
                  - "............."
                  - "............."
                  - "............."
                  - "............."
                  - "............."
                  - "............."
                  - "............."
                  - "............."
                  - "............."
                  - "............."
                marked: []
                score: 2
                turn: 1
                drawn: 0
                can_scramble: true
                seed: demo
                dictionary: enable1
                rules: 1
              words: []
              highlighted: []
              points: 0
              score: 2
              over: false
              word_points: 0
              crossings: 0
              multiplier: 0
              next_letter_count: 3
              events: [{type: submit, automatic: false, cells: [[0, 1], [1, 1], [2, 1]], points: 2}]
          - error:
              status: 409
              title: "Scramble unavailable"
              code: scramble_unavailable
              detail: "Each submit allows one scramble; submit a word first."
    WordMoveReplayRequest:
      value:
        seed: demo
        moves: [{type: move, from: [0, 1], to: [0, 0]}]
    WordMoveReplayAnswer:
      value:
        state:
          board:
            - "P....I......."
            - ".U..C........"
            - "..........A.."
            - "...B........G"
            - "......B......"
            - ".....Z.E.G.R."
            - ".....L..H...T"
            - "....M..T.X..."
            - "............."
            - ".....A..B...."
            - ".........P..."
            - "............."
            - "E......V....."
          marked: []
          score: 0
          turn: 1
          drawn: 23
          can_scramble: false
          seed: demo
          dictionary: enable1
          rules: 1
        words: []
        highlighted: []
        points: 0
        score: 0
        over: false
        word_points: 0
        crossings: 0
        multiplier: 0
        next_letter_count: 3
    WordMoveSuggestRequest:
      value:
        state:
          board:
            - ".P...I......."
            - ".U..C........"
            - "..........A.."
            - "...B........G"
            - "......B......"
            - ".......E...R."
            - ".....L..H...T"
            - "....M....X..."
            - "............."
            - ".....A..B...."
            - ".........P..."
            - "............."
            - "E......V....."
          marked: []
          score: 0
          turn: 0
          drawn: 20
          can_scramble: false
          seed: demo
          dictionary: enable1
          rules: 1
        limit: 2
    WordMoveSuggestAnswer:
      value:
        suggestions:
          - line: [{type: move, from: [3, 3], to: [2, 1]}]
            words:
              - {word: "PUB", cells: [[0, 1], [1, 1], [2, 1]], points: 2}
            points: 2
          - line: [{type: move, from: [6, 5], to: [2, 1]}]
            words:
              - {word: "PUL", cells: [[0, 1], [1, 1], [2, 1]], points: 2}
            points: 2
    WordMoveHintRequest:
      value:
        state:
          board:
            - "CA..T........"
            - ".R..........."
            - ".T..........."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
            - "............."
          seed: demo
        effort: "low"
        turns_left: 2
    WordMoveHintAnswer:
      value:
        line: [{type: move, from: [0, 4], to: [0, 2]}]
        score: 0
        over: false
