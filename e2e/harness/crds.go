// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package harness

import (
	"fmt"
	"os"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apimeta "k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// DatabaseAPIVersion is that of Database, a namespaced kind of every cluster here, whose operator the tests play.
const DatabaseAPIVersion = "example.com/v1"

// CRD defines a namespaced kind at version v1 that takes any fields and has a status subresource.
func CRD(group, kind string) *apiextensionsv1.CustomResourceDefinition {
	plural, _ := apimeta.UnsafeGuessKindToResource(schema.GroupVersionKind{Kind: kind})
	return &apiextensionsv1.CustomResourceDefinition{
		TypeMeta:   metav1.TypeMeta{APIVersion: apiextensionsv1.SchemeGroupVersion.String(), Kind: "CustomResourceDefinition"},
		ObjectMeta: metav1.ObjectMeta{Name: plural.Resource + "." + group},
		Spec: apiextensionsv1.CustomResourceDefinitionSpec{
			Group: group,
			Scope: apiextensionsv1.NamespaceScoped,
			Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: kind, Plural: plural.Resource, Singular: strings.ToLower(kind)},
			Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{
				Name: "v1", Served: true, Storage: true,
				Subresources: &apiextensionsv1.CustomResourceSubresources{Status: &apiextensionsv1.CustomResourceSubresourceStatus{}},
				Schema: &apiextensionsv1.CustomResourceValidation{
					OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true)},
				},
			}},
		},
	}
}

// InstallCRDs creates or updates CRDs and waits until discovery lists them.
func (c *Cluster) InstallCRDs(crds ...*apiextensionsv1.CustomResourceDefinition) error {
	return c.installCRDs(envtest.CRDInstallOptions{CRDs: crds})
}

func (c *Cluster) installStandardCRDs(bare bool) error {
	database := CRD("example.com", "Database")
	database.Spec.Versions[0].AdditionalPrinterColumns = []apiextensionsv1.CustomResourceColumnDefinition{
		{Name: "Phase", Type: "string", JSONPath: ".status.phase"},
	}
	opts := envtest.CRDInstallOptions{CRDs: []*apiextensionsv1.CustomResourceDefinition{database}}
	if !bare {
		flux := toolsPath("flux-crds")
		if _, err := os.Stat(flux); err != nil {
			return fmt.Errorf("%w: Flux's CRDs (run `make tools`)", ErrMissingTool)
		}
		opts.Paths = []string{flux, Path("config", "crd", "bases")}
	}
	return c.installCRDs(opts)
}

func (c *Cluster) installCRDs(opts envtest.CRDInstallOptions) error {
	opts.Scheme, opts.ErrorIfPathMissing, opts.MaxTime = c.Client.Scheme(), true, startTimeout
	_, err := envtest.InstallCRDs(c.Config, opts)
	return err
}
