// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cel

import (
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
)

// sizeCost charges a call by the size of what it reads and makes. cel-go does
// that by overload, and an unchecked expression has no overloads: without this
// a string could double in size for a cost of one.
type sizeCost struct{}

func (sizeCost) CallCost(function, _ string, args []ref.Val, result ref.Val) *uint64 {
	cost := uint64(1)
	switch function {
	case operators.Index, operators.OptIndex, operators.OptSelect, overloads.Size, overloads.TypeConvertType:
	case operators.Add:
		// Lists are joined without copying; comprehensions rely on that.
		if _, list := result.(traits.Lister); !list {
			cost += weight(result)
		} else if _, accumulating := result.(traits.MutableLister); !accumulating {
			cost += weight(result)
		}
	case overloads.Matches, "sets.contains", "sets.equivalent", "sets.intersects":
		if len(args) == 2 {
			cost += (1 + weight(args[0])) * (1 + weight(args[1]))
		}
	default:
		for _, arg := range args {
			cost += weight(arg)
		}
		cost += weight(result)
	}
	return &cost
}

// weight is one for each element of a collection or ten bytes of a string.
func weight(v ref.Val) uint64 {
	switch v := v.(type) {
	case types.String:
		return uint64(len(v)) / 10
	case types.Bytes:
		return uint64(len(v)) / 10
	case traits.Sizer:
		if n, ok := v.Size().(types.Int); ok && n > 0 {
			return uint64(n)
		}
	}
	return 0
}
