// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cluster

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

var (
	errOversized = errors.New("it sent an object of over 32 MiB")
	errNotAList  = errors.New("the answer is not a list")
)

// Member is the part of an object's metadata that says what it belongs to.
type Member struct {
	Namespace       string                  `json:"namespace"`
	Name            string                  `json:"name"`
	UID             types.UID               `json:"uid"`
	ResourceVersion string                  `json:"resourceVersion"`
	Created         metav1.Time             `json:"creationTimestamp"`
	Labels          map[string]string       `json:"labels"`
	OwnerReferences []metav1.OwnerReference `json:"ownerReferences"`
}

func (m Member) key() types.NamespacedName {
	return types.NamespacedName{Namespace: m.Namespace, Name: m.Name}
}

// size is about what a member takes in memory.
func (m Member) size() int64 {
	size := entryBytes + len(m.Namespace) + len(m.Name) + len(m.UID) + len(m.ResourceVersion)
	for key, value := range m.Labels {
		size += entryBytes/4 + len(key) + len(value)
	}
	for _, owner := range m.OwnerReferences {
		size += entryBytes/2 + len(owner.APIVersion) + len(owner.Kind) + len(owner.Name) + len(owner.UID)
	}
	return int64(size)
}

// rawObject is an object as the server sent it. Most objects on a shared watch
// are never judged, and JSON is a fraction of the size of its decoded form.
type rawObject struct {
	Member
	body []byte
}

// cost is about what an object with a body takes in memory, and zero for one without.
func (o rawObject) cost() int64 {
	if o.body == nil {
		return 0
	}
	return o.size() + int64(len(o.body))
}

func (o *rawObject) UnmarshalJSON(data []byte) error {
	o.body = append([]byte(nil), data...)
	return json.Unmarshal(data, &struct {
		Metadata *Member `json:"metadata"`
	}{&o.Member})
}

// decoder reads JSON values of a bounded size from a stream of any length.
type decoder struct {
	*json.Decoder
	meter *meter
}

// newDecoder counts what it holds against memory, until the caller releases that.
func newDecoder(r io.Reader, memory *claim) decoder {
	m := &meter{source: r, memory: memory}
	return decoder{json.NewDecoder(m), m}
}

func (d decoder) next(into any) error {
	err := d.Decode(into)
	d.meter.endValue()
	return err
}

// meter fails a read when the value under way grows past a limit. The decoder
// reads ahead, so the start of a value may count for the one before it.
type meter struct {
	source io.Reader
	memory *claim
	// bytes and decoded are the sizes of the value under way.
	bytes, decoded int64
	// buffer is what the decoder keeps after its longest value.
	buffer int64
	// err stays, since the bytes that passed the limit are lost.
	err error
}

func (m *meter) Read(into []byte) (int, error) {
	if m.err != nil {
		return 0, m.err
	}
	const maxReadAhead = 64 << 10
	n, err := m.source.Read(into[:min(len(into), maxReadAhead)])
	m.bytes += int64(n)
	m.decoded += decodedSize(into[:n])
	switch {
	case m.bytes > maxObjectBytes:
		m.err = errOversized
	case m.decoded > maxDecodedBytes:
		m.err = errTooManyFields
	case !m.memory.cover(max(m.decoded, m.buffer)):
		m.err = errBudgetSpent
	default:
		return n, err
	}
	return 0, m.err
}

func (m *meter) endValue() {
	m.buffer = max(m.buffer, 2*m.bytes)
	m.bytes, m.decoded = 0, 0
	m.memory.cover(m.buffer)
}

// page reads a list one item at a time, so a page of large objects is never in
// memory at once. client-go's pager decodes whole pages, of any size.
func (d decoder) page(visit func(rawObject) error) (meta metav1.ListMeta, err error) {
	if open, err := d.Token(); open != json.Delim('{') {
		return meta, cmp.Or(err, errNotAList)
	}
	for err == nil && d.More() {
		var field json.Token
		if field, err = d.Token(); err != nil {
			break
		}
		switch field {
		case "metadata":
			err = d.next(&meta)
		case "items":
			err = d.items(visit)
		default:
			err = d.next(&json.RawMessage{})
		}
	}
	if err == nil {
		// More is also false when the stream breaks; only the closing brace
		// proves that the list is whole.
		_, err = d.Token()
	}
	return meta, err
}

func (d decoder) items(visit func(rawObject) error) error {
	switch open, err := d.Token(); {
	case err != nil, open == nil:
		return err
	case open != json.Delim('['):
		return errNotAList
	}
	for d.More() {
		var item rawObject
		if err := d.next(&item); err != nil {
			return err
		}
		if err := visit(item); err != nil {
			return err
		}
	}
	_, err := d.Token()
	return err
}
