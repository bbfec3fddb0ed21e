openapi: 3.1.0
info:
  title: Wordboard
  version: 3.0.0
  summary: A stateless engine for the word games Excelsior and WordMove.
  description: |
    Deal a game with `new`. Then send its `state` and a move to `move`, and get back the next state, its words and its
    score. A cell is `[row, col]`, from zero at the top left. The service stores nothing.
    The same request always gets the same body (unless it leaves a seed to the service), so retry and undo are free.

    Answers may gain fields and error codes in any release: ignore those that you do not know. Requests are
    strict, and an unknown field is refused. A body is read as JSON whatever its `Content-Type`, and may have
    256 KiB. At its top level, null stands for an optional field left out. Every answer has CORS headers and an
    `X-Request-Id`.

    An error is an RFC 9457 problem with a stable `code`. The `Problem` schema says what each code means, and so does
    the page at its `type`.
  contact: {name: The operator of this service}
servers:
  - url: .
    description: The service that this document came from, under whatever prefix.
security: []
tags:
  - name: excelsior
    description: |
      Aim: make all 18 lettered beads part of words at the same time, in as few turns as you can. That ends the game.
      A word is a path of 4 or more beads in which every step goes right or down. Words may bend, share beads and
      contain each other.

      Moves: one cell is vacant. Each turn, step one bead into it from a cell next to it, diagonals included.

      Scoring: each letter of each word on the board is worth a point. The score is those points divided by the turns
      played, times 1,000, so it can fall. A finished board is rated with one letter of EXCELSIOR for each 100 of its
      score. A game that is still unfinished at a turn limit counts 0.

      The board is the 19 cells of a 5 by 5 grid that are not `#`. The beads are two sets of the letters of EXCELSIOR.
  - name: wordmove
    description: |
      Aim: make words and submit them, for the highest score. A word is 3 or more letters in a straight line, read
      across or down. The game ends when the board is full and no word can be made.

      Moves: each takes a turn. Move a letter to any cell that it can reach by steps up, down, left or right over
      empty cells; if a letter is there, the two swap. Words that you make are marked. A move that makes no new word
      brings new letters: 3 at first, and more as your score grows. Mark a letter to claim a word that new letters
      formed by chance. Submit to score the marked words and clear them. Each submit allows one Scramble, which
      rearranges all the letters and wipes the marked words, so their points are lost.

      Scoring: only submitted words score. Words of 3, 4, 5, 6 and 7 letters are worth 2, 3, 5, 8 and 13, and so on up
      to 233 for 13 letters. A submit scores the sum of the marked words, times the number of words plus crossings
      (letters shared by two words), so many words at once are worth far more. If new letters find no room, the marked
      words are submitted for you.

      The board is 13 by 13, and a game opens with 20 letters.
  - {name: catalogue, description: The games and the dictionaries.}
  - {name: bots, description: What a tournament's referee sends to a bot that is entered by its URL.}
  - {name: service, description: For operators and tools.}

paths:
  /v1/excelsior/new:
    post:
      tags: [excelsior]
      operationId: excelsiorNew
      summary: Deal a game
      description: The same seed, dictionary and rules always give the same deal. The body may be empty.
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
        "409": {$ref: "#/components/responses/DealRefused"}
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
        "409": {$ref: "#/components/responses/ExcelsiorMoveRefused"}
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
        "409": {$ref: "#/components/responses/ExcelsiorRecordRefused"}
        "413": {$ref: "#/components/responses/RecordTooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /v1/excelsior/suggest:
    post:
      tags: [excelsior]
      operationId: excelsiorSuggest
      summary: Suggest words to make next
      description: >-
        The shortest lines that light more beads, if there are any of up to 6 steps. Those that light the most come
        first, then those worth the most. No two make the same words. It ignores `seed`, and works with hints turned off.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ExcelsiorSuggestRequest"}
            examples:
              demo: {$ref: "#/components/examples/ExcelsiorSuggestRequest"}
              known_words: {$ref: "#/components/examples/ExcelsiorKnownSuggestRequest"}
      responses:
        "200":
          description: The suggestions.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ExcelsiorSuggestions"}
              examples:
                demo: {$ref: "#/components/examples/ExcelsiorSuggestAnswer"}
                known_words: {$ref: "#/components/examples/ExcelsiorKnownSuggestAnswer"}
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
      description: >-
        The solver: it plays towards the end of the game, and may take seconds. To help a person, use `suggest`, or
        the `goal` `finish`. Send the rest of a hint back as `line`, and it is replaced only by a strictly better one.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ExcelsiorHintRequest"}
            examples:
              demo: {$ref: "#/components/examples/ExcelsiorHintRequest"}
              finish: {$ref: "#/components/examples/ExcelsiorFinishHintRequest"}
      responses:
        "200":
          description: The best line found.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ExcelsiorHint"}
              examples:
                demo: {$ref: "#/components/examples/ExcelsiorHintAnswer"}
                finish: {$ref: "#/components/examples/ExcelsiorFinishHintAnswer"}
          links:
            FollowHint: {$ref: "#/components/links/ExcelsiorFollowHint"}
        "400": {$ref: "#/components/responses/Malformed"}
        "409": {$ref: "#/components/responses/HintRefused"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /v1/excelsior/puzzle:
    post:
      tags: [excelsior]
      operationId: excelsiorPuzzle
      summary: Make a puzzle
      description: >-
        A position that can be finished in `steps` moves and in no fewer. It counts as a `normal` hint against the
        operator's cap. Store it as a record, since a later release may make another puzzle from the same seed.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ExcelsiorPuzzleRequest"}
            examples: {demo: {$ref: "#/components/examples/ExcelsiorPuzzleRequest"}}
      responses:
        "200":
          description: The puzzle.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ExcelsiorPuzzle"}
              examples: {demo: {$ref: "#/components/examples/ExcelsiorPuzzleAnswer"}}
          links:
            SolvePuzzle: {$ref: "#/components/links/ExcelsiorSolvePuzzle"}
            ReviewPuzzle: {$ref: "#/components/links/ExcelsiorReviewPuzzle"}
        "400": {$ref: "#/components/responses/Malformed"}
        "409": {$ref: "#/components/responses/PuzzleRefused"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /v1/excelsior/review:
    post:
      tags: [excelsior]
      operationId: excelsiorReview
      summary: Find a game's mistakes
      description: >-
        The moves that lost steps, each with a line that proves it. The moves before `start` are not the player's.
        It refuses a record as `replay` does. The body may have 4 MiB. It works with hints turned off.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ExcelsiorReviewRequest"}
            examples: {demo: {$ref: "#/components/examples/ExcelsiorReviewRequest"}}
      responses:
        "200":
          description: The mistakes that could be proved.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ExcelsiorReview"}
              examples: {demo: {$ref: "#/components/examples/ExcelsiorReviewAnswer"}}
        "400": {$ref: "#/components/responses/Malformed"}
        "409": {$ref: "#/components/responses/ExcelsiorRecordRefused"}
        "413": {$ref: "#/components/responses/RecordTooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /v1/wordmove/new:
    post:
      tags: [wordmove]
      operationId: wordmoveNew
      summary: Deal a game
      description: The same seed, dictionary and rules always give the same deal. The body may be empty.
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
        "409": {$ref: "#/components/responses/DealRefused"}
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
        "409": {$ref: "#/components/responses/WordMoveMoveRefused"}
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
        "409": {$ref: "#/components/responses/WordMoveRecordRefused"}
        "413": {$ref: "#/components/responses/RecordTooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /v1/wordmove/suggest:
    post:
      tags: [wordmove]
      operationId: wordmoveSuggest
      summary: Suggest words to make next
      description: >-
        Single moves and marks that raise `points`, the highest first. None brings new letters or makes an offensive
        word, and no other is missed but for `limit`. No two make the same words. `next` says what to do, even where no
        move makes a word. It ignores `seed`, and works with hints turned off.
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
      description: >-
        The solver: it plans far ahead, so its move often makes no word, and may take seconds. To help a person, use
        `suggest`. The line does not depend on `seed`, and stops no later than the first action that involves chance.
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
        "409": {$ref: "#/components/responses/HintRefused"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /v1/wordmove/review:
    post:
      tags: [wordmove]
      operationId: wordmoveReview
      summary: Find a game's mistakes
      description: >-
        The moves that lost points, each with a line that proves it. Give `max_turns` if the game had a limit.
        It refuses a record as `replay` does. The body may have 4 MiB. It works with hints turned off.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/WordMoveReviewRequest"}
            examples: {demo: {$ref: "#/components/examples/WordMoveReviewRequest"}}
      responses:
        "200":
          description: The mistakes that could be proved.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/WordMoveReview"}
              examples: {demo: {$ref: "#/components/examples/WordMoveReviewAnswer"}}
        "400": {$ref: "#/components/responses/Malformed"}
        "409": {$ref: "#/components/responses/WordMoveRecordRefused"}
        "413": {$ref: "#/components/responses/RecordTooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /v1/games:
    get:
      tags: [catalogue]
      operationId: listGames
      summary: Describe the games
      description: All that a front end needs in order to draw a board and explain its rules.
      responses:
        "200":
          description: Each game's geometry, rules version, points table and limits.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/GameList"}
              examples: {demo: {$ref: "#/components/examples/GameList"}}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /v1/dictionaries:
    get:
      tags: [catalogue]
      operationId: listDictionaries
      summary: Describe the dictionaries
      description: The word lists that a game can be dealt with, or that advice can keep to.
      responses:
        "200":
          description: The bundled dictionaries, then the operator's own.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/DictionaryList"}
              examples: {demo: {$ref: "#/components/examples/DictionaryList"}}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /v1/dictionaries/{id}/words:
    get:
      tags: [catalogue]
      operationId: listWords
      summary: Download a dictionary
      description: An operator's own list is private, unless the server runs with `--public-dictionaries`.
      parameters:
        - $ref: "#/components/parameters/DictionaryId"
      responses:
        "200":
          description: The text that `sha256` is taken over. That checksum is also its `ETag`.
          content:
            text/plain:
              schema: {type: string}
              examples: {demo: {summary: Its first lines, value: "CEES\nCEIL\nCEILER\n"}}
        "304": {description: "`If-None-Match` held the checksum."}
        "403": {$ref: "#/components/responses/Private"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /v1/dictionaries/{id}/words/{word}:
    get:
      tags: [catalogue]
      operationId: lookUpWord
      summary: Look up a word
      description: It works on a private list too.
      parameters:
        - $ref: "#/components/parameters/DictionaryId"
        - name: word
          in: path
          description: The word, in either case.
          required: true
          schema: {type: string, minLength: 1, maxLength: 128}
          example: coss
      responses:
        "200":
          description: The word in upper case, and whether the dictionary holds it.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Lookup"}
              examples: {demo: {value: {word: COSS, valid: true}}}
        "400": {$ref: "#/components/responses/WordTooLong"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /healthz:
    get:
      tags: [service]
      operationId: health
      summary: Liveness
      description: For a probe that restarts a replica which no longer answers.
      responses:
        "200":
          description: A worker answers.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Health"}
              examples: {demo: {value: {status: ok}}}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /readyz:
    get:
      tags: [service]
      operationId: readiness
      summary: Readiness
      description: For a probe that decides whether a replica gets requests.
      responses:
        "200":
          description: The dictionaries are loaded and a worker answers.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Health"}
              examples: {demo: {value: {status: ok}}}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /metrics:
    get:
      tags: [service]
      operationId: metrics
      summary: Prometheus metrics
      description: Scrape each replica directly.
      responses:
        "200":
          description: Totals over all workers. A proxy in front may hide this path.
          content:
            text/plain:
              schema: {type: string}
              examples:
                demo:
                  summary: A few of its lines
                  value: |
                    # HELP wordboard_worker_restarts_total Workers that died and were replaced.
                    # TYPE wordboard_worker_restarts_total counter
                    wordboard_worker_restarts_total 0.0
        "404": {$ref: "#/components/responses/Hidden"}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /openapi.json:
    get:
      tags: [service]
      operationId: contract
      summary: This contract
      description: For generators, linters and mock servers.
      responses:
        "200":
          description: The same document is at `/openapi.yaml`.
          content:
            application/json:
              schema: {type: object}
              examples: {demo: {summary: Its start, value: {openapi: 3.1.0, info: {title: Wordboard}}}}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

  /fixtures.json:
    get:
      tags: [service]
      operationId: fixtures
      summary: Requests with their true answers
      description: Test a client against these, with no server.
      responses:
        "200":
          description: Every kind of event, every refusal and the rare positions, for a client's tests.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/FixtureList"}
              examples: {demo: {$ref: "#/components/examples/FixtureList"}}
        "429": {$ref: "#/components/responses/Busy"}
        "5XX": {$ref: "#/components/responses/Failed"}

webhooks:
  excelsiorBot:
    post:
      tags: [bots]
      operationId: excelsiorBot
      summary: Ask a bot for its move in Excelsior
      description: One request a turn. A bot that runs as a process gets the same message as a line, and answers with a line.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ExcelsiorBotMessage"}
      responses:
        "200":
          description: The bot's move.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ExcelsiorBotAnswer"}
        "4XX": {description: It ends the bot's game as a crash. So does a redirect or a server error.}

  wordmoveBot:
    post:
      tags: [bots]
      operationId: wordmoveBot
      summary: Ask a bot for its move in WordMove
      description: One request a turn. A bot that runs as a process gets the same message as a line, and answers with a line.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/WordMoveBotMessage"}
      responses:
        "200":
          description: The bot's move.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/WordMoveBotAnswer"}
        "4XX": {description: It ends the bot's game as a crash. So does a redirect or a server error.}

components:
  # A state or a step in an answer has every field, which an `allOf` with `required` beside it says. From that,
  # openapi-typescript makes an exact type. Other generators keep the request's, so that the value can go straight back;
  # `x-go-type` tells oapi-codegen to. New fields go last, since some generators make positional arguments of them.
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
      x-go-type: any
    NewRequest:
      type: object
      additionalProperties: false
      properties:
        seed:
          description: Decides the deal and all later chance. Without one, the service picks 128 random bits.
          oneOf: [{$ref: "#/components/schemas/Seed"}, {type: "null"}]
        dictionary:
          description: An id from `/v1/dictionaries`. Without one, the game's default.
          type: [string, "null"]
          maxLength: 128
        rules:
          description: A version of the rules from `/v1/games`; 1 if left out.
          type: [integer, "null"]
          minimum: -9007199254740991
          maximum: 9007199254740991
    Word:
      description: A word on the board.
      type: object
      required: [word, cells, points]
      properties:
        word:
          description: Its letters, in upper case.
          type: string
        cells:
          description: The cells of its letters, from first to last.
          type: array
          items: {$ref: "#/components/schemas/Cell"}
        points:
          description: What it is worth alone, by its length.
          type: integer
    Effort:
      description: How much work a search does. It is not counted in time, so every machine gives the same line.
      type: string
      enum: [low, normal, high]
    Goal:
      description: The highest `score`, or to `finish` in the fewest steps. From a deal, the length of a finish is its par.
      type: string
      enum: [score, finish]

    # Events. Applied to the old board and words, they give the new ones.
    # Here and in moves, `pattern` repeats `const`: OpenAPI Generator's Go tells the kinds apart by that alone.
    SlideEvent:
      description: A letter moves to an empty cell.
      type: object
      required: [type, from, to, path]
      properties:
        type:
          description: The kind of event.
          type: string
          const: slide
          pattern: ^slide$
        from:
          description: Where the letter was, which is now empty.
          $ref: "#/components/schemas/Cell"
        to:
          description: Where the letter is now.
          $ref: "#/components/schemas/Cell"
        path:
          description: The cells of a shortest way from `from` to `to`, both included.
          type: array
          items: {$ref: "#/components/schemas/Cell"}
    SwapEvent:
      description: Two letters change places.
      type: object
      required: [type, from, to, path]
      properties:
        type:
          description: The kind of event.
          type: string
          const: swap
          pattern: ^swap$
        from:
          description: Where the moved letter was. The other letter is there now.
          $ref: "#/components/schemas/Cell"
        to:
          description: Where the moved letter is now.
          $ref: "#/components/schemas/Cell"
        path:
          description: The cells of a shortest way from `from` to `to`, both included.
          type: array
          items: {$ref: "#/components/schemas/Cell"}
    ScrambleEvent:
      description: The letters are rearranged.
      type: object
      required: [type, board]
      properties:
        type:
          description: The kind of event.
          type: string
          const: scramble
          pattern: ^scramble$
        board:
          description: The rows afterwards. The same cells hold letters as before.
          type: array
          items: {type: string}
    WordLostEvent:
      description: A word stops being highlighted.
      type: object
      required: [type, word, cells, points]
      properties:
        type:
          description: The kind of event.
          type: string
          const: word_lost
          pattern: ^word_lost$
        word:
          description: Its letters, in upper case.
          type: string
        cells:
          description: The cells of its letters, from first to last.
          type: array
          items: {$ref: "#/components/schemas/Cell"}
        points:
          description: What it is worth alone, by its length.
          type: integer
    WordMadeEvent:
      description: A word starts being highlighted.
      type: object
      required: [type, word, cells, points]
      properties:
        type:
          description: The kind of event.
          type: string
          const: word_made
          pattern: ^word_made$
        word:
          description: Its letters, in upper case.
          type: string
        cells:
          description: The cells of its letters, from first to last.
          type: array
          items: {$ref: "#/components/schemas/Cell"}
        points:
          description: What it is worth alone, by its length.
          type: integer
    SubmitEvent:
      description: All words are scored and these cells are cleared. No `word_lost` follows.
      type: object
      required: [type, automatic, cells, points]
      properties:
        type:
          description: The kind of event.
          type: string
          const: submit
          pattern: ^submit$
        automatic:
          description: True if the game submitted because new letters found no room; false if the player did.
          type: boolean
        cells:
          description: The cells that are now empty, in reading order.
          type: array
          items: {$ref: "#/components/schemas/Cell"}
        points:
          description: What was added to `score`.
          type: integer
    LetterAddedEvent:
      description: A new letter lands.
      type: object
      required: [type, at, letter]
      properties:
        type:
          description: The kind of event.
          type: string
          const: letter_added
          pattern: ^letter_added$
        at:
          description: The empty cell that it lands on.
          $ref: "#/components/schemas/Cell"
        letter:
          description: The letter, in upper case.
          type: string
    GameOverEvent:
      description: The game ends. It is always the last event.
      type: object
      required: [type]
      properties:
        type:
          description: The kind of event.
          type: string
          const: game_over
          pattern: ^game_over$

    # Excelsior
    ExcelsiorCell:
      description: "`[row, col]`, from zero, with row 0 on top."
      type: array
      items: {type: integer, minimum: 0, maximum: 4}
      minItems: 2
      maxItems: 2
    ExcelsiorMove:
      description: Steps a bead into the vacancy.
      type: object
      additionalProperties: false
      required: [from]
      properties:
        from:
          description: The bead to step. It must be next to the vacancy, diagonals included.
          $ref: "#/components/schemas/ExcelsiorCell"
        to:
          description: The vacancy. It may be left out; answers always hold it.
          $ref: "#/components/schemas/ExcelsiorCell"
    ExcelsiorState:
      description: All that the game needs in order to go on. Answers hold every field.
      type: object
      additionalProperties: false
      required: [board]
      properties:
        board:
          description: >-
            The rows. `#` is off the board and `.` is vacant. On the way in, lower case and spaces between the cells
            are fine, and a row may leave out its `#`.
          type: array
          minItems: 5
          maxItems: 5
          items: {type: string, maxLength: 128}
        turn:
          description: The turns played so far; 0 if left out.
          type: integer
          minimum: 0
          maximum: 1000000000000
        seed:
          description: The seed of the deal, for your record. Play does not depend on it. Empty if left out.
          type: string
          maxLength: 128
        dictionary:
          description: The id of the word list; `excelsior` if left out.
          type: string
          maxLength: 128
        dictionary_sha256:
          description: >-
            The checksum of its words, which a state has if the list is the operator's own. The game then goes on with
            whichever list has those words, and the answer names that list. With none, it is refused with
            `dictionary_mismatch`.
          type: [string, "null"]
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
      discriminator:
        propertyName: type
        mapping:
          slide: "#/components/schemas/SlideEvent"
          word_lost: "#/components/schemas/WordLostEvent"
          word_made: "#/components/schemas/WordMadeEvent"
          game_over: "#/components/schemas/GameOverEvent"
    ExcelsiorPosition:
      description: A state, with all that follows from it.
      type: object
      required: [state, words, highlighted, points, score, over, rating]
      properties:
        state:
          description: Send this back, as it is, with the next call.
          allOf: [{$ref: "#/components/schemas/ExcelsiorState"}]
          required: [board, turn, seed, dictionary, rules]
          x-go-type: ExcelsiorState
        words:
          description: Every word on the board, sorted by `cells`. A word along two paths is listed twice.
          type: array
          items: {$ref: "#/components/schemas/Word"}
        highlighted:
          description: The cells of `words`, each once, in reading order.
          type: array
          items: {$ref: "#/components/schemas/ExcelsiorCell"}
        points:
          description: "What `words` are worth now: a point for each letter of each."
          type: integer
        score:
          description: >-
            `points / turn * 1000`, with halves rounded up, and 0 at turn 0. It can fall, and is final only once the
            game is `over`.
          type: integer
        over:
          description: Whether all 18 beads are highlighted, which ends the game. No move is legal then.
          type: boolean
        rating:
          description: A letter of EXCELSIOR for each hundred of the score; null before the end.
          type: [string, "null"]
        played:
          description: Only in the answer of `replay`. How many moves the player made, which is all after the record's `start`.
          type: integer
        counted_score:
          description: >-
            Only in the answer of `replay`. What the game counts if it ends here, as in a tournament: `score` once it
            is `over`, and otherwise 0.
          type: integer
        max_turns:
          description: Only in the answer of `replay`, if the record has a limit. How many moves the player was allowed.
          type: integer
    ExcelsiorTurn:
      description: A position, with the events that led to it.
      allOf:
        - $ref: "#/components/schemas/ExcelsiorPosition"
        - type: object
          required: [events]
          properties:
            events:
              description: >-
                What the move did, in the order to show it. Applied to the old board and words, they give the new
                ones.
              type: array
              items: {$ref: "#/components/schemas/ExcelsiorEvent"}
    ExcelsiorMoveRequest:
      type: object
      additionalProperties: false
      required: [state, move]
      properties:
        state:
          description: The `state` of the position to play from.
          $ref: "#/components/schemas/ExcelsiorState"
        move:
          description: The move to play.
          $ref: "#/components/schemas/ExcelsiorMove"
    ExcelsiorEvaluateRequest:
      type: object
      additionalProperties: false
      required: [state]
      properties:
        state:
          description: The state to look at. Only its `board` is required.
          $ref: "#/components/schemas/ExcelsiorState"
    ExcelsiorLegalMovesRequest:
      type: object
      additionalProperties: false
      required: [state]
      properties:
        state:
          description: The `state` of the position to list the moves of.
          $ref: "#/components/schemas/ExcelsiorState"
        from:
          description: If given, only the moves of the letter on this cell are listed.
          oneOf: [{$ref: "#/components/schemas/ExcelsiorCell"}, {type: "null"}]
    ExcelsiorLegalMoves:
      type: object
      required: [moves]
      properties:
        moves:
          description: Each legal move, usable as it is.
          type: array
          items:
            allOf: [{$ref: "#/components/schemas/ExcelsiorMove"}]
            required: [from, to]
            x-go-type: ExcelsiorMove
    ExcelsiorPreviewRequest:
      type: object
      additionalProperties: false
      required: [state, moves]
      properties:
        state:
          description: The state that every move is tried from.
          $ref: "#/components/schemas/ExcelsiorState"
        moves:
          description: The moves to try. They are alternatives, not a line of play.
          type: array
          maxItems: 500
          items: {$ref: "#/components/schemas/ExcelsiorMove"}
    ExcelsiorPlayed:
      type: object
      required: [position]
      properties:
        position:
          description: What `move` would answer.
          $ref: "#/components/schemas/ExcelsiorTurn"
    ExcelsiorPreviewResult:
      description: The position after a move, or why the game refuses it.
      oneOf:
        - $ref: "#/components/schemas/ExcelsiorPlayed"
        - $ref: "#/components/schemas/RefusedMove"
    ExcelsiorPreview:
      type: object
      required: [results]
      properties:
        results:
          description: One for each of the request's `moves`, in their order.
          type: array
          items: {$ref: "#/components/schemas/ExcelsiorPreviewResult"}
    ExcelsiorRecord:
      description: A game from its deal.
      type: object
      additionalProperties: false
      required: [seed, moves]
      properties:
        game:
          description: The game's id. A record in a file must have it.
          oneOf: [{type: string, const: excelsior}, {type: "null"}]
        rules:
          description: The version of the rules; 1 if left out.
          type: [integer, "null"]
          minimum: -9007199254740991
          maximum: 9007199254740991
        dictionary:
          description: The id of the word list. Without one, the game's default.
          type: [string, "null"]
          maxLength: 128
        dictionary_sha256:
          description: >-
            The checksum of its words. If given, the game is played with whichever list has those words. With none, it
            is refused with `dictionary_mismatch`.
          type: [string, "null"]
          maxLength: 128
        seed:
          description: The seed that the game was dealt from.
          $ref: "#/components/schemas/Seed"
        moves:
          description: Every move played since the deal, in order.
          type: array
          maxItems: 10000
          items: {$ref: "#/components/schemas/ExcelsiorMove"}
        start:
          description: How many of the moves set a puzzle up, and so are not the player's; 0 if left out.
          type: [integer, "null"]
          minimum: 0
          maximum: 10000
        max_turns:
          description: How many moves may follow those. Any more are refused with `too_many_moves`. Without it, any number may.
          type: [integer, "null"]
          minimum: 0
          maximum: 10000
        score:
          description: The score that the record claims. If given, any other is refused with `score_mismatch`.
          type: [integer, "null"]
          minimum: 0
          maximum: 1000000000000
        meta:
          description: >-
            Your own data. A tournament keeps a game's outcome, `notes` and `counts` here. It is ignored, except in a
            record with no `start` and no `max_turns`, where releases before 2.0 noted those here.
          type: [object, "null"]
          additionalProperties: true
    ExcelsiorSuggestRequest:
      type: object
      additionalProperties: false
      required: [state]
      properties:
        state:
          description: The `state` of the position to suggest words for.
          $ref: "#/components/schemas/ExcelsiorState"
        limit:
          description: The most suggestions to give; 3 if left out. A shorter list is the start of a longer one.
          type: [integer, "null"]
          minimum: 1
          maximum: 20
        vocabulary:
          description: The id of a word list, such as `common`. Suggestions are then found, ranked and named by its words alone.
          type: [string, "null"]
          maxLength: 128
    ExcelsiorSuggestion:
      description: Words to make, and how. Show the words first, and the line when the player asks for more.
      type: object
      required: [line, words, points]
      properties:
        line:
          description: The steps to play, in order.
          type: array
          items:
            allOf: [{$ref: "#/components/schemas/ExcelsiorMove"}]
            required: [from, to]
            x-go-type: ExcelsiorMove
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
        state:
          description: The `state` of the position to search from.
          $ref: "#/components/schemas/ExcelsiorState"
        effort:
          description: How much work the search does; `normal` if left out.
          oneOf: [{$ref: "#/components/schemas/Effort"}, {type: "null"}]
        turns_left:
          description: The turns that the player still has. Without it, there is no limit.
          type: [integer, "null"]
          minimum: 0
          maximum: 10000
        line:
          description: The line to beat. An illegal one is refused as in `replay`.
          type: [array, "null"]
          maxItems: 500
          items: {$ref: "#/components/schemas/ExcelsiorMove"}
        vocabulary:
          description: The id of a word list, such as `common`. The search then aims at its words alone.
          type: [string, "null"]
          maxLength: 128
        goal:
          description: What the line aims at; `score` if left out.
          oneOf: [{$ref: "#/components/schemas/Goal"}, {type: "null"}]
    ExcelsiorHint:
      description: A line of play from the solver.
      type: object
      required: [line, score, over]
      properties:
        line:
          description: The moves to play, in order. Empty only if the game is over or `turns_left` is 0.
          type: array
          maxItems: 500
          items:
            allOf: [{$ref: "#/components/schemas/ExcelsiorMove"}]
            required: [from, to]
            x-go-type: ExcelsiorMove
        score:
          description: The score at the end of the line.
          type: integer
        over:
          description: Whether the game is over there.
          type: boolean
        shortest:
          description: Only with the goal `finish`. True if the line ends the game and it is proved that no shorter one can.
          type: boolean
    ExcelsiorPuzzleRequest:
      type: object
      additionalProperties: false
      required: [steps]
      properties:
        steps:
          description: The number of steps in the solution.
          type: integer
          minimum: 1
          maximum: 6
        seed:
          description: Decides the deal and the puzzle. Without one, the service picks 128 random bits.
          oneOf: [{$ref: "#/components/schemas/Seed"}, {type: "null"}]
        dictionary:
          description: An id from `/v1/dictionaries`. Without one, the game's default.
          type: [string, "null"]
          maxLength: 128
        rules:
          description: A version of the rules from `/v1/games`; 1 if left out.
          type: [integer, "null"]
          minimum: -9007199254740991
          maximum: 9007199254740991
        vocabulary:
          description: The id of a word list, such as `common`. Its words then light the solution's board.
          type: [string, "null"]
          maxLength: 128
    ExcelsiorPuzzle:
      type: object
      required: [position, moves, solution]
      properties:
        position:
          description: The position to finish from.
          $ref: "#/components/schemas/ExcelsiorPosition"
        moves:
          description: The steps that lead there from the deal of its `seed`. With that seed, they are a record.
          type: array
          items:
            allOf: [{$ref: "#/components/schemas/ExcelsiorMove"}]
            required: [from, to]
            x-go-type: ExcelsiorMove
        solution:
          description: A finish of exactly `steps` moves. There is no shorter one, but there may be others as short.
          type: array
          items:
            allOf: [{$ref: "#/components/schemas/ExcelsiorMove"}]
            required: [from, to]
            x-go-type: ExcelsiorMove
    ExcelsiorReviewRequest:
      description: A record, and how to review it.
      type: object
      additionalProperties: false
      required: [seed, moves]
      properties:
        game:
          description: The game's id. A record in a file must have it.
          oneOf: [{type: string, const: excelsior}, {type: "null"}]
          x-go-type: ExcelsiorRecordGame
        rules:
          description: The version of the rules; 1 if left out.
          type: [integer, "null"]
          minimum: -9007199254740991
          maximum: 9007199254740991
        dictionary:
          description: The id of the word list. Without one, the game's default.
          type: [string, "null"]
          maxLength: 128
        dictionary_sha256:
          description: >-
            The checksum of its words. If given, the game is played with whichever list has those words. With none, it
            is refused with `dictionary_mismatch`.
          type: [string, "null"]
          maxLength: 128
        seed:
          description: The seed that the game was dealt from.
          $ref: "#/components/schemas/Seed"
        moves:
          description: Every move played since the deal, in order.
          type: array
          maxItems: 1000
          items: {$ref: "#/components/schemas/ExcelsiorMove"}
        start:
          description: How many of the moves set a puzzle up, and so are not the player's; 0 if left out.
          type: [integer, "null"]
          minimum: 0
          maximum: 1000
        max_turns:
          description: How many moves may follow those. Any more are refused with `too_many_moves`. Without it, any number may.
          type: [integer, "null"]
          minimum: 0
          maximum: 10000
        score:
          description: The score that the record claims. If given, any other is refused with `score_mismatch`.
          type: [integer, "null"]
          minimum: 0
          maximum: 1000000000000
        meta:
          description: >-
            Your own data. A tournament keeps a game's outcome, `notes` and `counts` here. It is ignored, except in a
            record with no `start` and no `max_turns`, where releases before 2.0 noted those here.
          type: [object, "null"]
          additionalProperties: true
        vocabulary:
          description: The id of a word list, such as `common`. A better line then aims only at its words.
          type: [string, "null"]
          maxLength: 128
        limit:
          description: The most misses to give; 3 if left out.
          type: [integer, "null"]
          minimum: 1
          maximum: 20
    ExcelsiorMissed:
      description: >-
        A mistake, with a line that does better, which `replay` can check. It always has every field, except from a
        server of release 1.2.
      type: object
      required: [index, suggestion]
      properties:
        index:
          description: Which of the record's `moves` it was, from zero.
          type: integer
        suggestion:
          description: How `line` begins, to draw on the position before that move. It has at least one move, and may have no words.
          $ref: "#/components/schemas/ExcelsiorSuggestion"
        kind:
          description: >-
            `missed_finish` if the move came no nearer to a finish that was in sight, or `detour` if it began a stretch
            that could have been shorter. New kinds may appear.
          type: string
        cost:
          description: >-
            The steps that `line` saves. If it finishes and the record does not, the steps that the record still needed
            count too, up to 7.
          type: integer
        line:
          description: >-
            Steps to play in place of all from `index` on. They finish sooner. In an unfinished game they finish, or
            reach its last board sooner, so there are none if that is the board at `index`.
          type: array
          items:
            allOf: [{$ref: "#/components/schemas/ExcelsiorMove"}]
            required: [from, to]
            x-go-type: ExcelsiorMove
    ExcelsiorReview:
      type: object
      required: [missed]
      properties:
        missed:
          description: The costliest first, and of equals the earliest. Empty if no mistake could be proved.
          type: array
          items: {$ref: "#/components/schemas/ExcelsiorMissed"}
    ExcelsiorBotMessage:
      description: What the referee of a tournament sends a bot each turn.
      type: object
      required: [protocol, game, game_id, position, events, refused, turns_left, time_ms]
      properties:
        protocol:
          description: The version of the bot protocol.
          type: integer
          const: 1
        game:
          description: The game's id.
          type: string
          const: excelsior
        game_id:
          description: The same for all turns of one game. It says nothing of the seed.
          type: string
        dictionary_sha256:
          description: The checksum of the word list that the state names.
          type: string
        position:
          description: The position to move from. The `seed` of its state is empty.
          $ref: "#/components/schemas/ExcelsiorPosition"
        events:
          description: What the bot's last move did.
          type: array
          items: {$ref: "#/components/schemas/ExcelsiorEvent"}
        moves:
          description: >-
            The legal moves, unless the bot's settings, or an earlier answer's `"moves": false`, turned them off.
          type: array
          items:
            allOf: [{$ref: "#/components/schemas/ExcelsiorMove"}]
            required: [from, to]
            x-go-type: ExcelsiorMove
        refused:
          description: The problem with the bot's last answer, where the tournament allows retries; otherwise null.
          oneOf: [{$ref: "#/components/schemas/Problem"}, {type: "null"}]
        turns_left:
          description: The turns that the bot may still play in this game, this one included.
          type: integer
        time_ms:
          description: The time allowed for this answer, in milliseconds.
          type: integer
    ExcelsiorBotAnswer:
      description: What a bot answers. Other fields are ignored.
      type: object
      required: [move]
      properties:
        move:
          description: The move to play.
          $ref: "#/components/schemas/ExcelsiorMove"
        note:
          description: >-
            Any text, such as the bot's reasoning. The record keeps it with this turn, less its middle if it is over
            4 KiB, or over 2 MiB divided by `max_turns`. A value of another type is ignored.
          type: string
        moves:
          description: >-
            False leaves the list of legal moves out of this game's later messages, and true brings it back. A value
            of another type is ignored.
          type: boolean
        counts:
          description: >-
            The bot's own figures for this answer, such as `{"input_tokens": 812}`, which the record sums. A name is up
            to 32 of `a-z`, `0-9` and `_`, and starts with a letter. A value is from 0 to 1,000,000,000. Other entries
            are ignored, and so are those after the first 16.
          type: object
          additionalProperties: {type: number}

    # WordMove
    MarkedWord:
      description: A word that counts towards `points`.
      type: object
      additionalProperties: false
      required: [word, start, direction]
      properties:
        word:
          description: A word of the dictionary, which the board must spell there.
          type: string
          maxLength: 128
        start:
          description: The cell of its first letter.
          $ref: "#/components/schemas/Cell"
        direction:
          description: Whether it reads from left to right or from top to bottom.
          type: string
          enum: [across, down]
    MoveAction:
      description: Moves a letter, or swaps two. Unless that makes a word, new letters arrive.
      type: object
      additionalProperties: false
      required: [from, to]
      properties:
        type:
          description: The kind of move. This one alone may be left out.
          type: string
          const: move
          pattern: ^move$
        from:
          description: The letter to move.
          $ref: "#/components/schemas/Cell"
        to:
          description: Where it goes, by a way over empty cells. If a letter is there, the two swap.
          $ref: "#/components/schemas/Cell"
    MarkAction:
      description: Marks the words in the row and the column through a letter, such as one that new letters formed.
      type: object
      additionalProperties: false
      required: [type, at]
      properties:
        type:
          description: The kind of move.
          type: string
          const: mark
          pattern: ^mark$
        at:
          description: Any letter of the unbroken row or column of letters that holds the word.
          $ref: "#/components/schemas/Cell"
    SubmitAction:
      description: Scores the marked words. Legal when `words` is not empty.
      type: object
      additionalProperties: false
      required: [type]
      properties:
        type:
          description: The kind of move.
          type: string
          const: submit
          pattern: ^submit$
    ScrambleAction:
      description: Rearranges the letters. Legal when `state.can_scramble`.
      type: object
      additionalProperties: false
      required: [type]
      properties:
        type:
          description: The kind of move.
          type: string
          const: scramble
          pattern: ^scramble$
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
            The words that count, sorted by `start`, across before down. If left out, there are none, except on a bare
            board (`turn` and `drawn` 0), where all the words on it are marked.
          type: array
          maxItems: 104
          items: {$ref: "#/components/schemas/MarkedWord"}
        score:
          description: The points submitted so far; 0 if left out.
          type: integer
          minimum: 0
          maximum: 1000000000000
        turn:
          description: The turns played so far; 0 if left out.
          type: integer
          minimum: 0
          maximum: 1000000000000
        drawn:
          description: The letters placed so far, which numbers the next draw from the seed; 0 if left out.
          type: integer
          minimum: 0
          maximum: 1000000000000
        can_scramble:
          description: Whether `scramble` is legal. Each submit allows one. False if left out.
          type: boolean
        seed:
          description: Decides every new letter and scramble, so its holder can foresee them. Empty if left out.
          type: string
          maxLength: 128
        dictionary:
          description: The id of the word list; `enable1` if left out.
          type: string
          maxLength: 128
        dictionary_sha256:
          description: >-
            The checksum of its words, which a state has if the list is the operator's own. The game then goes on with
            whichever list has those words, and the answer names that list. With none, it is refused with
            `dictionary_mismatch`.
          type: [string, "null"]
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
      discriminator:
        propertyName: type
        mapping:
          slide: "#/components/schemas/SlideEvent"
          swap: "#/components/schemas/SwapEvent"
          scramble: "#/components/schemas/ScrambleEvent"
          word_lost: "#/components/schemas/WordLostEvent"
          word_made: "#/components/schemas/WordMadeEvent"
          submit: "#/components/schemas/SubmitEvent"
          letter_added: "#/components/schemas/LetterAddedEvent"
          game_over: "#/components/schemas/GameOverEvent"
    WordMovePosition:
      description: A state, with all that follows from it.
      type: object
      required: [state, words, highlighted, points, score, over, word_points, crossings, multiplier, next_letter_count]
      properties:
        state:
          description: Send this back, as it is, with the next call.
          allOf: [{$ref: "#/components/schemas/WordMoveState"}]
          required: [board, marked, score, turn, drawn, can_scramble, seed, dictionary, rules]
          x-go-type: WordMoveState
        words:
          description: The marked words, sorted by `cells`. A word that is not marked is not listed.
          type: array
          items: {$ref: "#/components/schemas/Word"}
        highlighted:
          description: The cells of `words`, each once, in reading order.
          type: array
          items: {$ref: "#/components/schemas/Cell"}
        points:
          description: "What a submit would add to `score` now: `word_points` times `multiplier`."
          type: integer
        score:
          description: The points submitted so far. It never falls, and `points` is no part of it until a submit.
          type: integer
        over:
          description: >-
            Whether the game has ended: the board is full, there is no scramble left, and no word can be marked or
            made. No move is legal then.
          type: boolean
        word_points:
          description: The sum of the points of `words`.
          type: integer
        crossings:
          description: How many cells are in both an across word and a down word.
          type: integer
        multiplier:
          description: The number of `words`, plus `crossings`.
          type: integer
        next_letter_count:
          description: How many letters a move that makes no word would bring. It grows with `score`.
          type: integer
        played:
          description: Only in the answer of `replay`. How many moves the player made, which is all after the record's `start`.
          type: integer
        counted_score:
          description: >-
            Only in the answer of `replay`. What the game counts if it ends here, as in a tournament: `score`, whether
            or not it is `over`.
          type: integer
        max_turns:
          description: Only in the answer of `replay`, if the record has a limit. How many moves the player was allowed.
          type: integer
        submitted:
          description: Only in the answer of `replay`. The words that have scored, in the order of their submits, automatic ones too.
          type: array
          items: {$ref: "#/components/schemas/Word"}
    WordMoveTurn:
      description: A position, with the events that led to it.
      allOf:
        - $ref: "#/components/schemas/WordMovePosition"
        - type: object
          required: [events]
          properties:
            events:
              description: >-
                What the move did, in the order to show it. Applied to the old board and words, they give the new
                ones.
              type: array
              items: {$ref: "#/components/schemas/WordMoveEvent"}
    WordMoveMoveRequest:
      type: object
      additionalProperties: false
      required: [state, move]
      properties:
        state:
          description: The `state` of the position to play from.
          $ref: "#/components/schemas/WordMoveState"
        move:
          description: The move to play.
          $ref: "#/components/schemas/WordMoveMove"
    WordMoveEvaluateRequest:
      type: object
      additionalProperties: false
      required: [state]
      properties:
        state:
          description: The state to look at. Only its `board` is required.
          $ref: "#/components/schemas/WordMoveState"
    WordMoveLegalMovesRequest:
      type: object
      additionalProperties: false
      required: [state]
      properties:
        state:
          description: The `state` of the position to list the moves of.
          $ref: "#/components/schemas/WordMoveState"
        from:
          description: If given, only the moves of the letter on this cell are listed.
          oneOf: [{$ref: "#/components/schemas/Cell"}, {type: "null"}]
    WordMoveLegalMoves:
      type: object
      required: [moves]
      properties:
        moves:
          description: Each legal move, usable as it is. A swap is listed from both its ends.
          type: array
          items: {$ref: "#/components/schemas/WordMoveMove"}
    WordMovePreviewRequest:
      type: object
      additionalProperties: false
      required: [state, moves]
      properties:
        state:
          description: The state that every move is tried from.
          $ref: "#/components/schemas/WordMoveState"
        moves:
          description: The moves to try. They are alternatives, not a line of play.
          type: array
          maxItems: 500
          items: {$ref: "#/components/schemas/WordMoveMove"}
    WordMovePlayed:
      type: object
      required: [position]
      properties:
        position:
          description: What `move` would answer.
          $ref: "#/components/schemas/WordMoveTurn"
    WordMovePreviewResult:
      description: The position after a move, or why the game refuses it.
      oneOf:
        - $ref: "#/components/schemas/WordMovePlayed"
        - $ref: "#/components/schemas/RefusedMove"
    WordMovePreview:
      type: object
      required: [results]
      properties:
        results:
          description: One for each of the request's `moves`, in their order.
          type: array
          items: {$ref: "#/components/schemas/WordMovePreviewResult"}
    WordMoveRecord:
      description: A game from its deal.
      type: object
      additionalProperties: false
      required: [seed, moves]
      properties:
        game:
          description: The game's id. A record in a file must have it.
          oneOf: [{type: string, const: wordmove}, {type: "null"}]
        rules:
          description: The version of the rules; 1 if left out.
          type: [integer, "null"]
          minimum: -9007199254740991
          maximum: 9007199254740991
        dictionary:
          description: The id of the word list. Without one, the game's default.
          type: [string, "null"]
          maxLength: 128
        dictionary_sha256:
          description: >-
            The checksum of its words. If given, the game is played with whichever list has those words. With none, it
            is refused with `dictionary_mismatch`.
          type: [string, "null"]
          maxLength: 128
        seed:
          description: The seed that the game was dealt from.
          $ref: "#/components/schemas/Seed"
        moves:
          description: Every move played since the deal, in order.
          type: array
          maxItems: 10000
          items: {$ref: "#/components/schemas/WordMoveMove"}
        start:
          description: How many of the moves set a puzzle up, and so are not the player's; 0 if left out.
          type: [integer, "null"]
          minimum: 0
          maximum: 10000
        max_turns:
          description: How many moves may follow those. Any more are refused with `too_many_moves`. Without it, any number may.
          type: [integer, "null"]
          minimum: 0
          maximum: 10000
        score:
          description: The score that the record claims. If given, any other is refused with `score_mismatch`.
          type: [integer, "null"]
          minimum: 0
          maximum: 1000000000000
        meta:
          description: >-
            Your own data. A tournament keeps a game's outcome, `notes` and `counts` here. It is ignored, except in a
            record with no `start` and no `max_turns`, where releases before 2.0 noted those here.
          type: [object, "null"]
          additionalProperties: true
    WordMoveSuggestRequest:
      type: object
      additionalProperties: false
      required: [state]
      properties:
        state:
          description: The `state` of the position to suggest words for.
          $ref: "#/components/schemas/WordMoveState"
        limit:
          description: The most suggestions to give; 3 if left out. A shorter list is the start of a longer one.
          type: [integer, "null"]
          minimum: 1
          maximum: 20
        vocabulary:
          description: The id of a word list, such as `common`. Suggestions are then found, ranked and named by its words alone.
          type: [string, "null"]
          maxLength: 128
        turns_left:
          description: The turns that the player still has, so that `next` submits in time. Without it, there is no limit.
          type: [integer, "null"]
          minimum: 0
          maximum: 10000
    WordMoveSuggestion:
      description: Words to make, and how. Show the words first, and the line when the player asks for more.
      type: object
      required: [line, words, points]
      properties:
        line:
          description: One move or mark. In a review, one action of any kind.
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
        next:
          description: Left out if the game is over, `turns_left` is 0, or only an offensive word can be made.
          $ref: "#/components/schemas/WordMoveNextMove"
    WordMoveNextMove:
      description: What a careful person would do now. A review with the same `vocabulary` faults no such move.
      type: object
      required: [move, reason, words]
      properties:
        move:
          description: The action to play.
          $ref: "#/components/schemas/WordMoveMove"
        reason:
          description: >-
            `word` if it makes one, `new_letters` if it moves a spare letter to bring some, `no_room` if it submits or
            scrambles a full board, or `last_turn` if it submits in time. New reasons may appear.
          type: string
        words:
          description: The words that it makes, sorted by `cells`.
          type: array
          items: {$ref: "#/components/schemas/Word"}
    WordMoveHintRequest:
      type: object
      additionalProperties: false
      required: [state]
      properties:
        state:
          description: The `state` of the position to search from.
          $ref: "#/components/schemas/WordMoveState"
        effort:
          description: How much work the search does; `normal` if left out.
          oneOf: [{$ref: "#/components/schemas/Effort"}, {type: "null"}]
        turns_left:
          description: The turns that the player still has. Without it, there is no limit.
          type: [integer, "null"]
          minimum: 0
          maximum: 10000
        vocabulary:
          description: The id of a word list, such as `common`. The search then aims at its words alone.
          type: [string, "null"]
          maxLength: 128
    WordMoveHint:
      description: A line of play from the solver.
      type: object
      required: [line, score, over]
      properties:
        line:
          description: The moves to play, in order. Empty only if the game is over or `turns_left` is 0.
          type: array
          maxItems: 500
          items: {$ref: "#/components/schemas/WordMoveMove"}
        score:
          description: The score at the end of the line.
          type: integer
        over:
          description: Whether the game is over there; false where chance decides it.
          type: boolean
    WordMoveReviewRequest:
      description: A record, and how to review it.
      type: object
      additionalProperties: false
      required: [seed, moves]
      properties:
        game:
          description: The game's id. A record in a file must have it.
          oneOf: [{type: string, const: wordmove}, {type: "null"}]
          x-go-type: WordMoveRecordGame
        rules:
          description: The version of the rules; 1 if left out.
          type: [integer, "null"]
          minimum: -9007199254740991
          maximum: 9007199254740991
        dictionary:
          description: The id of the word list. Without one, the game's default.
          type: [string, "null"]
          maxLength: 128
        dictionary_sha256:
          description: >-
            The checksum of its words. If given, the game is played with whichever list has those words. With none, it
            is refused with `dictionary_mismatch`.
          type: [string, "null"]
          maxLength: 128
        seed:
          description: The seed that the game was dealt from.
          $ref: "#/components/schemas/Seed"
        moves:
          description: Every move played since the deal, in order.
          type: array
          maxItems: 1000
          items: {$ref: "#/components/schemas/WordMoveMove"}
        start:
          description: How many of the moves set a puzzle up, and so are not the player's; 0 if left out.
          type: [integer, "null"]
          minimum: 0
          maximum: 1000
        max_turns:
          description: How many moves may follow those. Any more are refused with `too_many_moves`. Without it, any number may.
          type: [integer, "null"]
          minimum: 0
          maximum: 10000
        score:
          description: The score that the record claims. If given, any other is refused with `score_mismatch`.
          type: [integer, "null"]
          minimum: 0
          maximum: 1000000000000
        meta:
          description: >-
            Your own data. A tournament keeps a game's outcome, `notes` and `counts` here. It is ignored, except in a
            record with no `start` and no `max_turns`, where releases before 2.0 noted those here.
          type: [object, "null"]
          additionalProperties: true
        vocabulary:
          description: The id of a word list, such as `common`. A better line then aims only at its words.
          type: [string, "null"]
          maxLength: 128
        limit:
          description: The most misses to give; 3 if left out.
          type: [integer, "null"]
          minimum: 1
          maximum: 20
    WordMoveMissed:
      description: >-
        A mistake, with a line that does better, which `replay` can check. It always has every field, except from a
        server of release 1.2.
      type: object
      required: [index, suggestion]
      properties:
        index:
          description: Which of the record's `moves` it was, from zero.
          type: integer
        suggestion:
          description: How `line` begins, to draw on the position before that move. It has at least one move, and may have no words.
          $ref: "#/components/schemas/WordMoveSuggestion"
        kind:
          description: >-
            `unsubmitted`, `early_submit`, `wiped_points` or `passed_word`. New kinds may appear.
          type: string
        cost:
          description: >-
            The points that this one move lost, as a mean over several runs of made-up letters. `line` may gain more or
            less than that.
          type: integer
        line:
          description: >-
            Moves to play in place of all from `index` on. They are no more than those, and were planned without the seed.
            They end with a higher `score`, or in a game that could go on, a higher `score` plus `points`.
          type: array
          items: {$ref: "#/components/schemas/WordMoveMove"}
    WordMoveReview:
      type: object
      required: [missed]
      properties:
        missed:
          description: Any `unsubmitted` first, then the costliest, and of equals the earliest. Empty if no mistake could be proved.
          type: array
          items: {$ref: "#/components/schemas/WordMoveMissed"}
    WordMoveBotMessage:
      description: What the referee of a tournament sends a bot each turn.
      type: object
      required: [protocol, game, game_id, position, events, refused, turns_left, time_ms]
      properties:
        protocol:
          description: The version of the bot protocol.
          type: integer
          const: 1
        game:
          description: The game's id.
          type: string
          const: wordmove
        game_id:
          description: The same for all turns of one game. It says nothing of the seed.
          type: string
        dictionary_sha256:
          description: The checksum of the word list that the state names.
          type: string
        position:
          description: The position to move from. The `seed` of its state is empty.
          $ref: "#/components/schemas/WordMovePosition"
        events:
          description: What the bot's last move did.
          type: array
          items: {$ref: "#/components/schemas/WordMoveEvent"}
        moves:
          description: >-
            The legal moves, unless the bot's settings, or an earlier answer's `"moves": false`, turned them off.
          type: array
          items: {$ref: "#/components/schemas/WordMoveMove"}
        refused:
          description: The problem with the bot's last answer, where the tournament allows retries; otherwise null.
          oneOf: [{$ref: "#/components/schemas/Problem"}, {type: "null"}]
        turns_left:
          description: The turns that the bot may still play in this game, this one included.
          type: integer
        time_ms:
          description: The time allowed for this answer, in milliseconds.
          type: integer
    WordMoveBotAnswer:
      description: What a bot answers. Other fields are ignored.
      type: object
      required: [move]
      properties:
        move:
          description: The move to play.
          $ref: "#/components/schemas/WordMoveMove"
        note:
          description: >-
            Any text, such as the bot's reasoning. The record keeps it with this turn, less its middle if it is over
            4 KiB, or over 2 MiB divided by `max_turns`. A value of another type is ignored.
          type: string
        moves:
          description: >-
            False leaves the list of legal moves out of this game's later messages, and true brings it back. A value
            of another type is ignored.
          type: boolean
        counts:
          description: >-
            The bot's own figures for this answer, such as `{"input_tokens": 812}`, which the record sums. A name is up
            to 32 of `a-z`, `0-9` and `_`, and starts with a letter. A value is from 0 to 1,000,000,000. Other entries
            are ignored, and so are those after the first 16.
          type: object
          additionalProperties: {type: number}

    # The catalogue and the service
    GameList:
      type: object
      required: [games]
      properties:
        games:
          description: One for each game and version of its rules.
          type: array
          items: {$ref: "#/components/schemas/Game"}
        max_effort:
          description: "The most `effort` that this server allows a hint: `off`, `low`, `normal` or `high`."
          type: string
    Game:
      type: object
      required: [id, rules, default_dictionary, geometry, points, limits]
      properties:
        id:
          description: The game's name in paths and records.
          type: string
        rules:
          description: The version of the rules that this describes.
          type: integer
        default_dictionary:
          description: The id of the word list that is used if a request names none.
          type: string
        instructions:
          description: The aim, the moves and the scoring in plain words, as paragraphs with a blank line between them.
          type: string
        geometry:
          description: The size and shape of the board.
          $ref: "#/components/schemas/Geometry"
        beads:
          description: The letters of all 18 beads. Excelsior only.
          type: string
        points:
          description: What a word is worth, for each length that it can have.
          type: array
          items: {$ref: "#/components/schemas/WordPoints"}
        limits:
          description: >-
            The most that a request may hold: `body_bytes`, `replay_body_bytes`, `string_length`, `preview_moves`,
            `line_moves` (of a hint), `record_moves`, `review_moves` and `suggestions` (their `limit`). Excelsior adds
            `puzzle_steps`, and WordMove `marked`.
          type: object
          additionalProperties: {type: integer}
    Geometry:
      type: object
      required: [rows, columns, shape]
      properties:
        rows:
          description: The number of rows.
          type: integer
        columns:
          description: The number of columns.
          type: integer
        shape:
          description: "The rows of an empty board: `.` is a cell, and `#` is off the board."
          type: array
          items: {type: string}
    WordPoints:
      description: What a word of this length is worth.
      type: object
      required: [length, points]
      properties:
        length:
          description: The number of letters.
          type: integer
        points:
          description: What such a word is worth alone.
          type: integer
    DictionaryList:
      type: object
      required: [dictionaries]
      properties:
        dictionaries:
          description: Every word list that this server can play with.
          type: array
          items: {$ref: "#/components/schemas/Dictionary"}
    Dictionary:
      type: object
      required: [id, word_count, alphabet, sha256, source, licence]
      properties:
        id:
          description: The name to give as `dictionary` or `vocabulary`.
          type: string
        word_count:
          description: The number of distinct words.
          type: integer
        alphabet:
          description: The letters of its words, in code point order.
          type: string
        sha256:
          description: >-
            The checksum of its distinct upper-case words, sorted by code point, each followed by a newline, in UTF-8.
          type: string
        source:
          description: Where the list comes from. It may be empty.
          type: string
        licence:
          description: The terms on which it may be used. It may be empty.
          type: string
    Lookup:
      type: object
      required: [word, valid]
      properties:
        word:
          description: The word as the dictionary would write it, in upper case.
          type: string
        valid:
          description: Whether the dictionary holds it. A game also has its shortest and longest length.
          type: boolean
    Health:
      type: object
      required: [status]
      properties:
        status:
          description: Always `ok`. A service that is not well does not answer 200.
          type: string
    FixtureList:
      type: object
      required: [fixtures]
      properties:
        fixtures:
          description: Each by its name, such as `wordmove/automatic-submit`. A later release keeps the names.
          type: object
          additionalProperties: {$ref: "#/components/schemas/Fixture"}
    Fixture:
      description: A request with its true answer.
      type: object
      required: [about, method, path, status, answer]
      properties:
        about:
          description: What it shows, in a sentence.
          type: string
        needs:
          description: What else it takes to get this answer, in words. Without it, any server gives the answer.
          type: string
        method:
          description: The HTTP method.
          type: string
        path:
          description: The path, from the root of the service.
          type: string
        body:
          description: The request's JSON, if it has any.
          type: object
          additionalProperties: true
        text:
          description: The request's body, where that is not JSON.
          type: string
        status:
          description: The answer's HTTP status. From 400 on, the answer is a `Problem`.
          type: integer
        answer:
          description: The answer's JSON.
          type: object
          additionalProperties: true

    # Errors
    Problem:
      description: RFC 9457 problem details.
      type: object
      required: [status, title, code, detail]
      properties:
        type:
          description: >-
            `/problems/` and the code: the path, from the root of this service, of a page that says what the code
            means.
          type: string
          format: "uri-reference"
        status:
          description: The HTTP status. Within a preview or a bot's message, the one that the move would get alone.
          type: integer
        title:
          description: The code in words, for people.
          type: string
        code:
          description: |
            Which problem it is. A code never changes its meaning, and new ones may appear. An operator's extension may
            add its own, such as `unauthorized`.

            | Code | Status | Meaning |
            |---|---|---|
            | `invalid_json` | 400 | The body is not JSON in UTF-8, or was cut short. |
            | `invalid_request` | 400 | The request does not fit its schema, and `errors` says where; or it is not valid HTTP. |
            | `private_dictionary` | 403 | The list is the operator's own, and may not be downloaded whole. Its words can still be looked up. |
            | `not_found` | 404 | There is no such path, or no dictionary with the id in the path. |
            | `method_not_allowed` | 405 | The path does not take this method. The `Allow` header lists those that it takes. |
            | `invalid_state` | 409 | The state cannot be: a row of the wrong length, wrong beads, a letter outside the alphabet, a mark that is not a word spelled there, or marks that overlap. |
            | `unknown_dictionary` | 409 | This server has no word list with the id in `dictionary` or `vocabulary`. `/v1/dictionaries` lists those that it has. |
            | `unsuitable_dictionary` | 409 | The game cannot be played with that dictionary: every Excelsior deal spells a word, or no word fits WordMove's board. |
            | `unknown_rules` | 409 | This server does not play that version of the rules. |
            | `game_over` | 409 | The game has ended, so no move is legal. |
            | `empty_source` | 409 | There is no letter on the cell to move from or to mark. |
            | `off_board` | 409 | In Excelsior, `from` or `to` is a `#`, which is no part of the board. |
            | `not_vacant` | 409 | In Excelsior, `to` is not the vacancy. |
            | `not_adjacent` | 409 | In Excelsior, the bead is not next to the vacancy, even diagonally. |
            | `same_cell` | 409 | In WordMove, `from` and `to` are the same cell. |
            | `path_blocked` | 409 | In WordMove, other letters block every way from `from` to `to`. |
            | `nothing_to_mark` | 409 | In WordMove, marking that letter would mark no new word. |
            | `nothing_to_submit` | 409 | In WordMove, no word is marked. |
            | `scramble_unavailable` | 409 | In WordMove, there has been no submit since the deal or the last scramble. |
            | `score_mismatch` | 409 | The record's moves do not give the `score` that it claims. |
            | `too_many_moves` | 409 | More moves follow the record's `start` than its `max_turns` allows. `index` is the first of too many. |
            | `too_few_moves` | 409 | The record's `start` is greater than the number of its moves. |
            | `dictionary_mismatch` | 409 | No word list on this server has the `dictionary_sha256` of the state or record. Its operator must restore that version of the list, under any name. |
            | `effort_not_allowed` | 409 | The operator has capped the effort of hints and puzzles, or turned them off. `suggest` and `review` still work. |
            | `no_puzzle` | 409 | No puzzle of that many steps was found with those words. Try a longer word list, or another seed. |
            | `too_large` | 413 | The body is over 256 KiB, or 4 MiB for `replay` and `review`. |
            | `requested_range_not_satisfiable` | 416 | The `Range` header asks for more than a page's file holds. |
            | `busy` | 429 | Too many searches or long requests are waiting already. Try again after `Retry-After` seconds. |
            | `rate_limited` | 429 | This client has sent too many requests. Try again after `Retry-After` seconds. |
            | `internal` | 500 | The service failed. Please report it, with the answer's `X-Request-Id`. |
            | `unavailable` | 502, 503, 504 | No worker could answer. Trying again is safe. |
          type: string
        detail:
          description: What to fix, for people. Its wording may change.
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
        detail:
          description: What is wrong there, for people.
          type: string
    RefusedMove:
      type: object
      required: [error]
      properties:
        error:
          description: The problem that `move` would answer.
          $ref: "#/components/schemas/Problem"

  parameters:
    DictionaryId:
      name: id
      in: path
      description: A dictionary's id, from `/v1/dictionaries`.
      required: true
      schema: {type: string, minLength: 1, maxLength: 128}
      example: excelsior

  responses:
    Malformed:
      description: The body is not JSON (`invalid_json`), or does not fit the schema (`invalid_request`).
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            invalid_request:
              summary: With a field that the call does not have
              value:
                type: /problems/invalid_request
                status: 400
                title: Invalid request
                code: invalid_request
                detail: "/colour is not a known field."
                errors: [{pointer: "/colour", detail: "is not a known field"}]
    WordTooLong:
      description: The word has over 128 characters (`invalid_request`).
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            invalid_request:
              summary: With 129 characters
              value:
                type: /problems/invalid_request
                status: 400
                title: Invalid request
                code: invalid_request
                detail: "A word has at most 128 characters."
    DealRefused:
      description: >-
        There can be no such deal: `unknown_dictionary`, `unsuitable_dictionary` or `unknown_rules`.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            unknown_dictionary:
              summary: With the dictionary klingon
              value:
                type: /problems/unknown_dictionary
                status: 409
                title: Unknown dictionary
                code: unknown_dictionary
                detail: "There is no dictionary 'klingon'; choose from enable1, excelsior, common."
    Refused:
      description: >-
        The state is refused: `invalid_state`, `dictionary_mismatch`, `unknown_dictionary`, `unsuitable_dictionary` or `unknown_rules`.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            unknown_rules:
              summary: With rules 0 in the state
              value:
                type: /problems/unknown_rules
                status: 409
                title: Unknown rules
                code: unknown_rules
                detail: "There are no rules 0; this release plays rules 1."
    ExcelsiorMoveRefused:
      description: >-
        The move is refused: `game_over`, `off_board`, `empty_source`, `not_vacant` or `not_adjacent`. Or the state is:
        `invalid_state`, `dictionary_mismatch`, `unknown_dictionary`, `unsuitable_dictionary` or `unknown_rules`.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            not_adjacent:
              summary: With a step from [0, 0]
              value:
                type: /problems/not_adjacent
                status: 409
                title: Not adjacent
                code: not_adjacent
                detail: "[0, 0] is not next to the vacancy, [2, 2]."
    WordMoveMoveRefused:
      description: >-
        The move is refused: `game_over`, `empty_source`, `same_cell`, `path_blocked`, `nothing_to_mark`,
        `nothing_to_submit` or `scramble_unavailable`. Or the state is: `invalid_state`, `dictionary_mismatch`,
        `unknown_dictionary`, `unsuitable_dictionary` or `unknown_rules`.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            nothing_to_submit:
              summary: With a submit before any word is made
              value:
                type: /problems/nothing_to_submit
                status: 409
                title: Nothing to submit
                code: nothing_to_submit
                detail: "No word is marked; make or mark one first."
    ExcelsiorRecordRefused:
      description: >-
        The move at `index` is refused: `game_over`, `off_board`, `empty_source`, `not_vacant` or `not_adjacent`. The
        record may be refused too: `too_many_moves`, `too_few_moves`, `score_mismatch`, `dictionary_mismatch`,
        `unknown_dictionary`, `unsuitable_dictionary` or `unknown_rules`.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            not_adjacent:
              summary: With a step from [0, 0]
              value:
                type: /problems/not_adjacent
                status: 409
                title: Not adjacent
                code: not_adjacent
                detail: "Move 0: [0, 0] is not next to the vacancy, [2, 2]."
                index: 0
    WordMoveRecordRefused:
      description: >-
        The move at `index` is refused: `game_over`, `empty_source`, `same_cell`, `path_blocked`, `nothing_to_mark`,
        `nothing_to_submit` or `scramble_unavailable`. Or the record is: `too_many_moves`, `too_few_moves`,
        `score_mismatch`, `dictionary_mismatch`, `unknown_dictionary`, `unsuitable_dictionary` or `unknown_rules`.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            nothing_to_submit:
              summary: With a submit before any word is made
              value:
                type: /problems/nothing_to_submit
                status: 409
                title: Nothing to submit
                code: nothing_to_submit
                detail: "Move 0: No word is marked; make or mark one first."
                index: 0
    HintRefused:
      description: >-
        The operator does not allow that effort (`effort_not_allowed`), or the state is refused: `invalid_state`,
        `dictionary_mismatch`, `unknown_dictionary`, `unsuitable_dictionary` or `unknown_rules`. In Excelsior, a `line`
        is refused as a record's moves are.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            effort_not_allowed:
              summary: With a high effort, where the operator allows only low
              value:
                type: /problems/effort_not_allowed
                status: 409
                title: Effort not allowed
                code: effort_not_allowed
                detail: "This server allows only the effort low, and this takes high."
    PuzzleRefused:
      description: >-
        The words allow none (`no_puzzle`), the operator does not allow the effort `normal` (`effort_not_allowed`), or
        there can be no such deal: `unknown_dictionary`, `unsuitable_dictionary` or `unknown_rules`.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            effort_not_allowed:
              summary: Where the operator allows only the effort low
              value:
                type: /problems/effort_not_allowed
                status: 409
                title: Effort not allowed
                code: effort_not_allowed
                detail: "This server allows only the effort low, and this takes normal."
    Private:
      description: The operator keeps this list private (`private_dictionary`).
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            private_dictionary:
              summary: With the operator's own list, tiny
              value:
                type: /problems/private_dictionary
                status: 403
                title: Private dictionary
                code: private_dictionary
                detail: "The word list 'tiny' is private, so its words can only be looked up one at a time. The operator can allow downloads with --public-dictionaries."
    NotFound:
      description: There is no such dictionary (`not_found`).
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            not_found:
              summary: With the id klingon
              value:
                type: /problems/not_found
                status: 404
                title: Not found
                code: not_found
                detail: "There is no dictionary 'klingon'; choose from enable1, excelsior, common."
    Hidden:
      description: The operator has hidden this path (`not_found`).
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            not_found:
              summary: Where the operator has hidden it
              value:
                type: /problems/not_found
                status: 404
                title: Not found
                code: not_found
                detail: "There is nothing at '/metrics'; /openapi.yaml lists the paths."
    TooLarge:
      description: The body is over 256 KiB (`too_large`).
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            too_large:
              summary: With a body of 5 MB
              value:
                type: /problems/too_large
                status: 413
                title: Too large
                code: too_large
                detail: "The body is over this call's limit of 262144 bytes."
    RecordTooLarge:
      description: The body is over 4 MiB (`too_large`).
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            too_large:
              summary: With a body of 5 MB
              value:
                type: /problems/too_large
                status: 413
                title: Too large
                code: too_large
                detail: "The body is over this call's limit of 4194304 bytes."
    Busy:
      description: Too much costly work at once (`busy`), or a rate limit (`rate_limited`). Try again.
      headers:
        Retry-After:
          description: Seconds to wait. With `busy`, it is how long your work ahead is expected to take, or 1 if that is not yet known.
          schema: {type: integer}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            rate_limited:
              summary: Over a rate limit that the operator has added
              value:
                type: /problems/rate_limited
                status: 429
                title: Rate limited
                code: rate_limited
                detail: "This user has exceeded an allotted request count. Try again later."
    Failed:
      description: Our fault (`internal`), or a proxy reached no worker (`unavailable`). Trying again is safe.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            internal:
              summary: If the service fails
              value:
                type: /problems/internal
                status: 500
                title: Internal
                code: internal
                detail: "The service failed. Please report it with this answer's X-Request-Id header."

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
    ExcelsiorSolvePuzzle:
      operationId: excelsiorMove
      requestBody: {state: "$response.body#/position/state", move: "$response.body#/solution/0"}
      x-schemathesis: {merge_body: false}
    ExcelsiorReviewPuzzle:
      operationId: excelsiorReview
      requestBody:
        seed: "$response.body#/position/state/seed"
        dictionary: "$response.body#/position/state/dictionary"
        moves: "$response.body#/moves"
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
              type: /problems/not_adjacent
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
        played: 1
        counted_score: 0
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
    ExcelsiorKnownSuggestRequest:
      value:
        state: {board: ["RXS##", "OXEI#", "SL.LC", "#EREC", "##EOI"]}
        limit: 1
        vocabulary: common
    ExcelsiorKnownSuggestAnswer:
      value:
        suggestions:
          - line: [{from: [2, 1], to: [2, 2]}]
            words: [{word: "SELL", cells: [[0, 2], [1, 2], [2, 2], [2, 3]], points: 4}]
            points: 9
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
    ExcelsiorFinishHintRequest:
      value:
        state: {board: ["REX##", "OXIL#", "SECES", "#R.LI", "##EOC"]}
        goal: finish
        vocabulary: common
    ExcelsiorFinishHintAnswer:
      value:
        line: [{from: [4, 3], to: [3, 2]}, {from: [4, 2], to: [4, 3]}]
        score: 23500
        over: true
        shortest: true
    ExcelsiorPuzzleRequest:
      value:
        steps: 2
        seed: demo
        vocabulary: common
    ExcelsiorPuzzleAnswer:
      value:
        position:
          state:
            board: ["REX##", "OXIL#", "SECES", "#R.LI", "##EOC"]
            turn: 18
            seed: demo
            dictionary: excelsior
            rules: 1
          words:
            - {word: "ROSE", cells: [[0, 0], [1, 0], [2, 0], [2, 1]], points: 4}
            - {word: "EXILE", cells: [[0, 1], [0, 2], [1, 2], [1, 3], [2, 3]], points: 5}
            - {word: "EXILES", cells: [[0, 1], [0, 2], [1, 2], [1, 3], [2, 3], [2, 4]], points: 6}
            - {word: "EXILE", cells: [[0, 1], [1, 1], [1, 2], [1, 3], [2, 3]], points: 5}
            - {word: "EXILES", cells: [[0, 1], [1, 1], [1, 2], [1, 3], [2, 3], [2, 4]], points: 6}
            - {word: "EXEC", cells: [[0, 1], [1, 1], [2, 1], [2, 2]], points: 4}
            - {word: "ICES", cells: [[1, 2], [2, 2], [2, 3], [2, 4]], points: 4}
          highlighted:
            [[0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2], [1, 3], [2, 0], [2, 1],
             [2, 2], [2, 3], [2, 4]]
          points: 34
          score: 1889
          over: false
          rating: null
        moves:
          - {from: [2, 1], to: [2, 2]}
          - {from: [3, 1], to: [2, 1]}
          - {from: [3, 2], to: [3, 1]}
          - {from: [2, 3], to: [3, 2]}
          - {from: [1, 3], to: [2, 3]}
          - {from: [0, 2], to: [1, 3]}
          - {from: [0, 1], to: [0, 2]}
          - {from: [1, 2], to: [0, 1]}
          - {from: [2, 3], to: [1, 2]}
          - {from: [3, 3], to: [2, 3]}
          - {from: [2, 4], to: [3, 3]}
          - {from: [1, 3], to: [2, 4]}
          - {from: [2, 2], to: [1, 3]}
          - {from: [3, 3], to: [2, 2]}
          - {from: [4, 4], to: [3, 3]}
          - {from: [3, 4], to: [4, 4]}
          - {from: [3, 3], to: [3, 4]}
          - {from: [3, 2], to: [3, 3]}
        solution: [{from: [4, 3], to: [3, 2]}, {from: [4, 2], to: [4, 3]}]
    ExcelsiorReviewRequest:
      value:
        seed: demo
        moves: [{from: [1, 1]}, {from: [2, 2]}, {from: [2, 1]}]
        vocabulary: common
        limit: 1
        start: 0
    ExcelsiorReviewAnswer:
      value:
        missed:
          - index: 0
            suggestion:
              line: [{from: [2, 1], to: [2, 2]}]
              words: [{word: "SELL", cells: [[0, 2], [1, 2], [2, 2], [2, 3]], points: 4}]
              points: 9
            kind: detour
            cost: 2
            line: [{from: [2, 1], to: [2, 2]}]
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
        move: {type: move, from: [3, 3], to: [2, 1]}
    WordMoveMoveAnswer:
      value:
        state:
          board:
            - ".P...I......."
            - ".U..C........"
            - ".B........A.."
            - "............G"
            - "......B......"
            - ".......E...R."
            - ".....L..H...T"
            - "....M....X..."
            - "............."
            - ".....A..B...."
            - ".........P..."
            - "............."
            - "E......V....."
          marked: [{word: "PUB", start: [0, 1], direction: "down"}]
          score: 0
          turn: 1
          drawn: 20
          can_scramble: false
          seed: demo
          dictionary: enable1
          rules: 1
        words: [{word: "PUB", cells: [[0, 1], [1, 1], [2, 1]], points: 2}]
        highlighted: [[0, 1], [1, 1], [2, 1]]
        points: 2
        score: 0
        over: false
        word_points: 2
        crossings: 0
        multiplier: 1
        next_letter_count: 3
        events:
          - {type: "slide", from: [3, 3], to: [2, 1], path: [[3, 3], [3, 2], [3, 1], [2, 1]]}
          - {type: "word_made", word: "PUB", cells: [[0, 1], [1, 1], [2, 1]], points: 2}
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
              type: /problems/scramble_unavailable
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
        played: 1
        counted_score: 0
        submitted: []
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
        next:
          move: {type: move, from: [3, 3], to: [2, 1]}
          reason: word
          words:
            - {word: "PUB", cells: [[0, 1], [1, 1], [2, 1]], points: 2}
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
    WordMoveReviewRequest:
      value:
        seed: demo
        moves: [{from: [0, 1], to: [0, 0]}]
        vocabulary: common
    WordMoveReviewAnswer:
      value:
        missed:
          - index: 0
            suggestion:
              line: [{type: move, from: [3, 3], to: [2, 1]}]
              words: [{word: "PUB", cells: [[0, 1], [1, 1], [2, 1]], points: 2}]
              points: 2
            kind: passed_word
            cost: 2
            line: [{type: move, from: [3, 3], to: [2, 1]}]
    GameList:
      value:
        games:
          - id: "excelsior"
            rules: 1
            default_dictionary: "excelsior"
            geometry: {rows: 5, columns: 5, shape: ["...##", "....#", ".....", "#....", "##..."]}
            beads: "CCEEEEIILLOORRSSXX"
            points:
              - {length: 4, points: 4}
              - {length: 5, points: 5}
              - {length: 6, points: 6}
              - {length: 7, points: 7}
              - {length: 8, points: 8}
              - {length: 9, points: 9}
            limits:
              body_bytes: 262144
              replay_body_bytes: 4194304
              string_length: 128
              preview_moves: 500
              line_moves: 500
              record_moves: 10000
              review_moves: 1000
              suggestions: 20
              puzzle_steps: 6
            instructions: >-
              Aim: make all 18 lettered beads part of words at the same time, in as few turns as you can. That ends
              the game. A word is a path of 4 or more beads in which every step goes right or down. Words may bend,
              share beads and contain each other.


              Moves: one cell is vacant. Each turn, step one bead into it from a cell next to it, diagonals included.


              Scoring: each letter of each word on the board is worth a point. The score is those points divided by
              the turns played, times 1,000, so it can fall. A finished board is rated with one letter of EXCELSIOR
              for each 100 of its score. A game that is still unfinished at a turn limit counts 0.
          - id: "wordmove"
            rules: 1
            default_dictionary: "enable1"
            geometry:
              rows: 13
              columns: 13
              shape:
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
                - "............."
            points:
              - {length: 3, points: 2}
              - {length: 4, points: 3}
              - {length: 5, points: 5}
              - {length: 6, points: 8}
              - {length: 7, points: 13}
              - {length: 8, points: 21}
              - {length: 9, points: 34}
              - {length: 10, points: 55}
              - {length: 11, points: 89}
              - {length: 12, points: 144}
              - {length: 13, points: 233}
            limits:
              body_bytes: 262144
              replay_body_bytes: 4194304
              string_length: 128
              preview_moves: 500
              line_moves: 500
              record_moves: 10000
              review_moves: 1000
              suggestions: 20
              marked: 104
            instructions: >-
              Aim: make words and submit them, for the highest score. A word is 3 or more letters in a straight line,
              read across or down. The game ends when the board is full and no word can be made.


              Moves: each takes a turn. Move a letter to any cell that it can reach by steps up, down, left or right
              over empty cells; if a letter is there, the two swap. Words that you make are marked. A move that makes
              no new word brings new letters: 3 at first, and more as your score grows. Mark a letter to claim a word
              that new letters formed by chance. Submit to score the marked words and clear them. Each submit allows
              one Scramble, which rearranges all the letters and wipes the marked words, so their points are lost.


              Scoring: only submitted words score. Words of 3, 4, 5, 6 and 7 letters are worth 2, 3, 5, 8 and 13, and
              so on up to 233 for 13 letters. A submit scores the sum of the marked words, times the number of words
              plus crossings (letters shared by two words), so many words at once are worth far more. If new letters
              find no room, the marked words are submitted for you.
        max_effort: "high"
    DictionaryList:
      value:
        dictionaries:
          - id: "enable1"
            word_count: 172820
            alphabet: "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
            sha256: "b819e7b67f8f2c80640ae76f0edbe59a4a1befb6de0f348463642ad49bdd2ad3"
            source: "ENABLE, by Alan Beale and Mendel Cooper, in Peter Norvig's edition"
            licence: "Public domain"
          - id: "excelsior"
            word_count: 454
            alphabet: "CEILORSX"
            sha256: "33848dfa70cad7551d76f7708996315b1b1803800552b4fb7f08e7e7ffc753c5"
            source: "The words of enable1 with 4 to 9 letters that Excelsior's 18 beads can spell, less OORIE"
            licence: "Public domain"
          - id: "common"
            word_count: 38936
            alphabet: "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
            sha256: "0087853fa5ea1abde5aab0ed2421741dac8edf693c7120d2efc6012a1361944e"
            source: >-
              The words of enable1 that are in SCOWL's English and American lists up to size 35. It is no family
              filter
            licence: >-
              SCOWL's, copyright 2000-2018 by Kevin Atkinson and others: free to use, copy and sell with its notice,
              LICENSE.scowl
    FixtureList:
      summary: One of the fixtures
      value:
        fixtures:
          service/word:
            about: "A word is looked up."
            method: "GET"
            path: "/v1/dictionaries/excelsior/words/coss"
            status: 200
            answer: {word: "COSS", valid: true}
