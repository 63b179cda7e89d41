<script setup lang="ts">
import { ref } from 'vue'
import { api } from '@/api'
import { useFeedback } from '@/common/feedback'
import FormDialog from '@/common/FormDialog.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import { words } from '@/language/words'

const props = defineProps<{ team: { id: string; name: string } }>()

const t = texts({
  title: (name: string) => [`Internal addresses granted to “${name}”`, `授权给“${name}”的内网地址`],
  about: [
    'A team’s tasks and connections reach the internal network only where it is granted, whoever runs them.',
    '无论由谁执行，团队的任务和连接都只能访问已授权的内网地址。',
  ],
  hosts: ['Addresses', '地址'],
  help: ['One on each line: a host name, an address or a range.', '每行一个：主机名、IP 地址或网段。'],
})

const [{ success }, text, path] = [useFeedback(), ref(''), { id: props.team.id }]
const reach = useLoad(
  async () => (text.value = (await api.get('/teams/{id}/reach', { params: { path } })).hosts.join('\n')),
)

async function save() {
  if (reach.data === undefined) return false
  await api.put('/teams/{id}/reach', {
    params: { path },
    body: { hosts: text.value.split(/[\s,，]+/).filter(Boolean) },
  })
  success(words.saved)
}
</script>

<template>
  <FormDialog :title="t.title(team.name)" :width="520" :send="save">
    <p class="muted">{{ t.about }}</p>
    <LoadState :load="reach">
      <TextField
        v-model="text"
        type="textarea"
        :label="t.hosts"
        field="hosts"
        :help="t.help"
        placeholder="10.2.0.0/16"
      />
    </LoadState>
  </FormDialog>
</template>
