<script setup lang="ts">
import { reactive } from 'vue'
import { useRouter } from 'vue-router'
import { api } from '@/api'
import { user } from '@/api/login'
import FormDialog from '@/common/FormDialog.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import { refreshSpaces } from '@/shell/spaces'
import LevelField from './LevelField.vue'
import { teamWords, type Team } from './teams'

const props = defineProps<{ title: string; parent?: Team }>()

const t = texts({
  create: ['Create', '创建'],
  below: (name: string) => [
    `It has its own members, tasks and connections. The admins of “${name}” are admins of it too.`,
    `子团队有独立的成员、任务和连接。“${name}”的管理员同时也是它的管理员。`,
  ],
  levelHelp: [
    'Only users cleared for it can join, and nothing leaves for a lower level without an admin’s approval.',
    '只有达到该密级的用户才能加入；内容流向更低密级须经管理员审批。',
  ],
})

const router = useRouter()
const form = reactive({ name: '', description: '', level: props.parent?.level ?? null })

async function create() {
  const { id } = await api.post('/teams', { body: { ...form, parent: props.parent?.id } })
  await Promise.allSettled([refreshSpaces()])
  await router.push(`/teams/${id}`)
}
</script>

<template>
  <FormDialog
    :title="title"
    :action="t.create"
    :width="540"
    :send="create"
    :field-of="{ name_taken: 'name', not_cleared: 'level' }"
  >
    <p v-if="parent" class="muted">{{ t.below(parent.name) }}</p>
    <TextField v-model="form.name" :label="words.name" field="name" required />
    <TextField v-model="form.description" type="textarea" :label="teamWords.description" field="description" />
    <LevelField
      v-if="user?.clearance"
      v-model="form.level"
      :up-to="user.clearance"
      :label="teamWords.level"
      field="level"
      :help="t.levelHelp"
    />
  </FormDialog>
</template>
