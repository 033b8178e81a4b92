// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

// Package cel compiles and evaluates health expressions with the semantics of
// Flux's evaluator, and adds a cost limit and explanations. It does no I/O.
package cel

import (
	"errors"
	"fmt"
	"runtime"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/decls"
	"github.com/google/cel-go/ext"
	"k8s.io/utils/lru"
)

const (
	// MaxExpressionBytes is the longest expression that compiles.
	MaxExpressionBytes = 8 << 10
	// CostLimit is the most that one evaluation may cost.
	CostLimit = 1_000_000
	// quickCost is the most that an evaluation may cost without queueing.
	quickCost = 10_000

	cachedExpressions = 2048
)

// ErrLimit marks an expression that is too long or too costly.
var ErrLimit = errors.New("limit exceeded")

// Compiler turns source text into expressions, once for each text. It is safe
// for concurrent use.
type Compiler struct {
	env       *cel.Env
	functions map[string]*decls.FunctionDecl
	cache     *lru.Cache
	// costly bounds the expensive evaluations under way, so that they cannot
	// take every core from the cheap ones.
	costly chan struct{}
}

// NewCompiler returns a compiler with the language features that Flux enables.
func NewCompiler() (*Compiler, error) {
	env, err := cel.NewEnv(
		cel.OptionalTypes(),
		cel.CrossTypeNumericComparisons(true),
		cel.DefaultUTCTimeZone(true),
		ext.Strings(), ext.Sets(), ext.Encoders(),
	)
	if err != nil {
		return nil, fmt.Errorf("creating the CEL environment: %w", err)
	}
	return &Compiler{
		env:       env,
		functions: env.Functions(),
		cache:     lru.New(cachedExpressions),
		costly:    make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2)),
	}, nil
}

// Env returns the environment, for static analysis.
func (c *Compiler) Env() *cel.Env { return c.env }

// Compile parses an expression. Like Flux it does not type-check, because the
// variables are whatever fields the object has.
func (c *Compiler) Compile(source string) (*Expression, error) {
	if len(source) > MaxExpressionBytes {
		return nil, fmt.Errorf("%w: the expression has %d bytes, the limit is 8 KiB", ErrLimit, len(source))
	}
	if cached, ok := c.cache.Get(source); ok {
		if e, ok := cached.(*Expression); ok {
			return e, nil
		}
	}
	parsed, issues := c.env.Parse(source)
	if issues.Err() != nil {
		first := issues.Errors()[0]
		text := first.Message
		if strings.Contains(text, "has() macro") {
			text += "; has() takes a field such as has(status.phase), and a missing status is InProgress anyway"
		}
		return nil, fmt.Errorf("%s (line %d, column %d)", text, first.Location.Line(), first.Location.Column()+1)
	}
	e := &Expression{source: source, costly: c.costly, timeout: evaluationTimeout}
	e.variables, e.paths = analyse(parsed.NativeRep().Expr())
	var err error
	if e.quick, err = c.program(parsed, quickCost); err != nil {
		return nil, err
	}
	if e.full, err = c.program(parsed, CostLimit); err != nil {
		return nil, err
	}
	c.cache.Add(source, e)
	return e, nil
}

func (c *Compiler) program(parsed *cel.Ast, limit uint64) (cel.Program, error) {
	return c.env.Program(parsed,
		cel.EvalOptions(cel.OptOptimize), cel.InterruptCheckFrequency(100),
		cel.CostLimit(limit), cel.CostTracking(sizeCost{limit}),
		cel.CustomDecoratorV2(guard(c.functions, limit)))
}
