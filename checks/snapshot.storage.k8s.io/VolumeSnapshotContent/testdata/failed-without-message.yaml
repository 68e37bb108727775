apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
status: {error: {time: '2026-03-02T04:00:00Z'}}
