// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cluster

import (
	"encoding/json"
	"errors"
	"io"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	kjson "k8s.io/apimachinery/pkg/util/json"
)

// maxObjectBytes is far above what an API server stores. It guards against a
// kubeconfig that names something else.
const maxObjectBytes = 32 << 20

var errOversized = errors.New("it sent an object of over 32 MiB")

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

// rawObject is an object as the server sent it. Most objects on a shared watch
// are never judged, and JSON is a fraction of the size of its decoded form.
type rawObject struct {
	Member
	body []byte
}

func (o *rawObject) UnmarshalJSON(data []byte) error {
	o.body = append([]byte(nil), data...)
	return json.Unmarshal(data, &struct {
		Metadata *Member `json:"metadata"`
	}{&o.Member})
}

func decode(res Resource, body []byte) (*unstructured.Unstructured, error) {
	u := &unstructured.Unstructured{}
	if err := kjson.Unmarshal(body, &u.Object); err != nil {
		return nil, err
	}
	// List items and metadata-only answers do not carry their own kind.
	u.SetGroupVersionKind(res.GroupVersionKind)
	return u, nil
}

// decoder reads JSON values of a bounded size from a stream of any length.
type decoder struct {
	*json.Decoder
	budget *io.LimitedReader
}

func newDecoder(r io.Reader) decoder {
	budget := &io.LimitedReader{R: r, N: maxObjectBytes}
	return decoder{json.NewDecoder(budget), budget}
}

func (d decoder) next(into any) error {
	d.budget.N = maxObjectBytes
	err := d.Decode(into)
	if err != nil && d.budget.N == 0 {
		return errOversized
	}
	return err
}

// page reads a list one item at a time, so a page of large objects is never in
// memory at once.
func (d decoder) page(visit func(rawObject)) (meta metav1.ListMeta, err error) {
	if _, err := d.Token(); err != nil {
		return meta, err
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

func (d decoder) items(visit func(rawObject)) error {
	if open, err := d.Token(); err != nil || open == nil {
		return err
	}
	for d.More() {
		var item rawObject
		if err := d.next(&item); err != nil {
			return err
		}
		visit(item)
	}
	_, err := d.Token()
	return err
}
