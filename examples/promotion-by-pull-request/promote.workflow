# Save this as .github/workflows/promote.yaml. It opens the pull request that gives production the proven version.
name: promote
on:
  repository_dispatch:
    types: [HelmRelease/shop.shop] # KIND/NAME.NAMESPACE
permissions:
  contents: write
  pull-requests: write
jobs:
  promote:
    runs-on: ubuntu-latest
    env:
      VERSION: ${{ github.event.client_payload.metadata.revision }}
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v5
      - run: |
          # Flux adds a digest to the version of an OCI chart.
          export VERSION=${VERSION%%+*}
          yq -i '.spec.chart.spec.version = strenv(VERSION)' clusters/production/shop.yaml
          git diff --quiet && exit
          git switch -c "promote-shop-$VERSION"
          git -c user.name=promotion -c user.email=promotion@example.com commit -am "Promote shop $VERSION"
          git push origin HEAD
          gh pr create --fill
