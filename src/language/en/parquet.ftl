### Parquet.

## The board

parquet-goal = { $colour }’s goal
parquet-tile = tile
parquet-void = void
parquet-stack = stack, with its height
parquet-standing = { $stacked } of { $needed } stacked

## What an action does. Each follows the name of whoever plays it.

parquet-steps = steps from { $from } to { $to }
parquet-leaps = leaps from { $from } to { $to }
parquet-slides = slides the tile on { $from } to { $to }
parquet-passes = passes
parquet-swaps = swaps: the players exchange colours
parquet-stacking = { $deed }, and stacks
parquet-unstacking = { $deed }, off its stack
parquet-voiding = { $deed }, leaving a goal void

## What a report says of each option that is not at its default, and of each event

parquet-option-size = a floor of { $value } by { $value } squares
parquet-option-piece-rows = { $value } { $value ->
        [one] row
       *[other] rows
    } of pieces each
parquet-option-stack = a stack of { $value } wins
parquet-option-stack-first = the first player needs a stack of { $value }
parquet-option-stack-second = the second player needs a stack of { $value }
parquet-option-leaps =
    .no-backward = no leaping backwards
    .forward = leaps go only towards the goal
    .none = no leaping
parquet-option-leap-over =
    .own = a piece leaps only over its own side’s
    .opponent = a piece leaps only over the opponent’s
parquet-option-stacked =
    .locked = a piece in its goal never moves again
parquet-option-own-corner =
    .closed = a piece never enters its own corner
parquet-option-corner-tiles =
    .fixed = the two players’ corner tiles never slide
parquet-option-no-return =
    .off = a move or a slide may be reversed at once
parquet-option-half-turn =
    .play = a player who can make only half a turn makes it
parquet-option-order =
    .piece-first = each turn moves the piece first
    .tile-first = each turn slides the tile first
parquet-option-first-turn =
    .slide = the game’s first turn is only a slide
    .move = the game’s first turn is only a piece move
parquet-option-equaliser =
    .on = both players get as many turns, so the game can be drawn
parquet-option-swap =
    .on = after the first turn, the second player may swap colours
parquet-option-head-start = the second player starts with a side piece { $value } { $value ->
        [one] square
       *[other] squares
    } further on
parquet-layout =
    .open-centre = the voids lie at the sides, and the centre is open
    .open-sides = only the voids nearest the centre are left
    .closed-sides = the whole middle row is voids
parquet-event =
    .step = steps
    .leap-forward = forward leaps
    .leap-sideways = sideways leaps
    .leap-backward = backward leaps
    .slide = slides
    .pass = passes
    .stack = pieces stacked
    .unstack = pieces unstacked
    .goal-void = goals made void
    .swap = swaps of colour

