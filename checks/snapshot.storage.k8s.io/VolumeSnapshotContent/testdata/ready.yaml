apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
status: {readyToUse: true}
