<script setup lang="ts">
import { computed, reactive } from 'vue'
import { api } from '@/api'
import type { Schemas } from '@/api/types'
import FormDialog from '@/common/FormDialog.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import { roleNames, words } from '@/language/words'
import NewPassword from '@/shell/NewPassword.vue'
import { checkRepeated } from '@/shell/passwords'
import ChoiceField from '../ChoiceField.vue'
import { userWords } from './words'

const props = defineProps<{ user?: Schemas['User'] }>()
const emit = defineEmits<{ saved: [user: Schemas['User']] }>()

const t = texts({
  edit: ['Edit the user', '编辑用户'],
  usernameHelp: ['What they log in with. It cannot be changed later.', '用于登录，创建后不能更改。'],
  member: ['Builds and runs tasks in their own space.', '在自己的空间里创建和执行任务。'],
  admin: [
    'Also manages users and settings, and their tasks may reach the internal network.',
    '还可以管理用户和系统设置，其任务可以访问内网。',
  ],
})

const roles = computed(() => (['member', 'admin'] as const).map((value) => ({ value, label: roleNames[value] })))
const profile = reactive({
  name: props.user?.name ?? '',
  job_title: props.user?.job_title ?? '',
  role: props.user?.role ?? 'member',
})
const login = reactive({ username: props.user?.username ?? '', password: '', repeated: '' })

async function save() {
  const { username, password, repeated } = login
  checkRepeated(password, repeated)
  const saved = props.user
    ? await api.patch('/users/{id}', { params: { path: { id: props.user.id } }, body: profile })
    : await api.post('/users', { body: { username, password, ...profile } })
  emit('saved', saved)
}
</script>

<template>
  <FormDialog
    :title="user ? t.edit : userWords.add"
    :send="save"
    :field-of="{ name_taken: 'username', last_admin: 'role' }"
  >
    <TextField
      v-model="login.username"
      :label="words.username"
      field="username"
      :required="!user"
      :disabled="!!user"
      :help="user ? undefined : t.usernameHelp"
    />
    <div class="pair">
      <TextField v-model="profile.name" :label="userWords.name" field="name" />
      <TextField v-model="profile.job_title" :label="userWords.jobTitle" field="job_title" />
    </div>
    <ChoiceField v-model="profile.role" :label="userWords.role" field="role" :choices="roles" :help="t[profile.role]" />
    <NewPassword v-if="!user" v-model="login.password" v-model:repeated="login.repeated" :label="words.password" />
  </FormDialog>
</template>

<style scoped>
.pair {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 12px;
}
</style>
