//! Files, folders, stdin, Git revisions, Helm and Kustomize into objects.
