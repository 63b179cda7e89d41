<script setup lang="ts">
import { NTag } from 'naive-ui'
import { api } from '@/api'
import type { Schemas } from '@/api/types'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import { texts, type Pair } from '@/language'

const names = texts({
  landlock: ['On: Landlock and seccomp', '已启用：Landlock 和 seccomp'],
  early_landlock: ['On: early Landlock and seccomp', '已启用：早期 Landlock 和 seccomp'],
  bubblewrap: ['On: bubblewrap and seccomp', '已启用：bubblewrap 和 seccomp'],
  none: ['No sandbox', '没有沙箱'],
} satisfies Record<Schemas['Isolation'], Pair>)

const t = texts({
  none: [
    'Only admins can run code, and their commands can read all of the server’s data. Install bubblewrap, or use Linux 5.13 or later with Landlock, and restart Lingshu.',
    '只有管理员能运行代码，而且他们的命令能读取服务器的全部数据。请安装 bubblewrap，或使用启用了 Landlock 的 Linux 5.13 及以上版本，然后重启灵枢。',
  ],
  early: [
    'On this kernel, kill and timeout do not work in scripts. Installing bubblewrap and restarting Lingshu lifts that.',
    '在当前内核上，脚本里不能使用 kill 和 timeout。安装 bubblewrap 并重启灵枢后即可使用。',
  ],
})

const load = useLoad(() => api.get('/server/sandbox'))
</script>

<template>
  <div>
    <LoadState v-slot="{ data: { isolation } }" :load="load">
      <NTag :type="isolation === 'none' ? 'warning' : 'success'" :bordered="false">{{ names[isolation] }}</NTag>
      <p v-if="isolation === 'none'" class="small muted">{{ t.none }}</p>
      <p v-if="isolation === 'early_landlock'" class="small muted">{{ t.early }}</p>
    </LoadState>
  </div>
</template>

<style scoped>
p {
  margin-top: 6px;
}
</style>
