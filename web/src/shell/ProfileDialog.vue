<script setup lang="ts">
import { reactive } from 'vue'
import { api } from '@/api'
import { user } from '@/api/login'
import FormDialog from '@/common/FormDialog.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'

defineProps<{ title: string }>()
const t = texts({ name: ['Full name', '姓名'], jobTitle: ['Job title', '职务'] })
const body = reactive({ name: user.value?.name ?? '', job_title: user.value?.job_title ?? '' })

async function save() {
  user.value = await api.patch('/auth/me', { body })
}
</script>

<template>
  <FormDialog :title="title" :send="save" :width="400">
    <TextField v-model="body.name" :label="t.name" field="name" />
    <TextField v-model="body.job_title" :label="t.jobTitle" field="job_title" />
  </FormDialog>
</template>
