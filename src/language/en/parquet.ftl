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

