title: Two pods at their limits
namespace: media
revision: 1
needs: [services]
answers:
  harmless:
    kind: word
    ask: "Which line of memory.stat holds most of the memory of the pod that lives?"
  fatal:
    kind: word
    ask: "Which line of memory.stat holds what the kernel cannot take back from the pod that dies?"
replay: [deployments/*, replicasets/*, pods/*, services/*]
variants: # the Deployment that dies and the one that lives; in Mi, the limit of each, and what the first holds itself
  - {dying: thumbs, living: catalog, limit: 96, own: 24}
  - {dying: previews, living: archive, limit: 88, own: 20}
  - {dying: avatars, living: library, limit: 104, own: 32}
  - {dying: tiles, living: atlas, limit: 112, own: 36}
  - {dying: covers, living: index, limit: 80, own: 16}
  - {dying: banners, living: assets, limit: 100, own: 28}
  - {dying: icons, living: gallery, limit: 92, own: 22}
  - {dying: posters, living: videos, limit: 108, own: 30}
